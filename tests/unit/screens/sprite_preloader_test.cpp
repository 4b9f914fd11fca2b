// No sprite is painted during play.
#include "common/modes/catalog.hpp"
#include "tests/unit/screens/flow.hpp"

namespace stackrun::screens {
namespace {

TEST_F(Flow, TheMenuPaintsEverySpriteThatItsMatchWillNeed) {
  ada.settings.hints_left[modes::Game::climb] = 0;
  ada.choose("Play");
  for (const modes::Mode* mode : modes::all_modes()) {
    ada.watch(30);
    const std::size_t painted = ada.canvas.sprite_count();
    ada.tap("Enter");
    ada.await("match ");
    ada.watch(mode == &modes::climb_mode ? 12 * ticks_per_second : 10);
    EXPECT_EQ(ada.canvas.sprite_count(), painted) << mode->name;
    ada.tap("Escape");
    ada.choose("Quit");
    ada.tap("Down");
  }
}

TEST_F(Flow, ARoomPaintsEverySpriteThatItsMatchWillNeed) {
  ada.connect();
  quick_play(ada.manager.context(), ada.server_context(), modes::arena);
  ada.await("screen room");
  ada.choose("Add a bot");
  ada.watch(60);
  const std::size_t painted = ada.canvas.sprite_count();
  ada.choose("Ready");
  ada.await("play");
  ada.watch(60);
  EXPECT_EQ(ada.canvas.sprite_count(), painted);
}

}  // namespace
}  // namespace stackrun::screens
