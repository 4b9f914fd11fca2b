#include <gtest/gtest.h>

#include "tests/unit/platformer_bots/play.hpp"

namespace stackrun::bots {
namespace {

constexpr int minute_ticks = 60 * ticks_per_second;

const platformer::Drawing walled_room = platformer::raised(6, {"#............................#",  //
                                                               "#.......----......----.......#",  //
                                                               "#............................#",  //
                                                               "#.S....S....C..C......S....S.#",  //
                                                               "##############################"});

TEST(StandIn, ChangesKeysSixTimesASecondInEveryMode) {
  for (const modes::Mode* mode : {&modes::race, &modes::arena, &modes::playground}) {
    BotMatch game(drawn_setup(*mode, walled_room, 2, {.score_limit = 99}), {stand_in_skill});
    int key_changes = 0;
    for (int tick = 0; tick < minute_ticks; ++tick) {
      game.play(1);
      for (const auto& pressed : game.inputs) key_changes += carries_point(pressed.input.key) ? 0 : 1;
    }
    EXPECT_EQ(key_changes, 2 * 6 * 60) << mode->name;
  }
}

TEST(StandIn, StompsRivalsInAnArena) {
  BotMatch game(drawn_setup(modes::arena, walled_room, 4, {.score_limit = 99}), {stand_in_skill});
  game.play(minute_ticks);
  EXPECT_GE(total_score(game), 8);
}

TEST(StandIn, SometimesDragsACrateInThePlayground) {
  BotMatch game(drawn_setup(modes::playground, walled_room, 1), {stand_in_skill});
  int held_ticks = 0;
  for (int tick = 0; tick < minute_ticks; ++tick) {
    game.play(1);
    held_ticks += std::ranges::count(game.world<platformer::World>().props, platformer::PropState::held,
                                     &platformer::Prop::state);
  }
  EXPECT_GT(held_ticks, 0);
  EXPECT_LT(held_ticks, minute_ticks / 2);
}

}  // namespace
}  // namespace stackrun::bots
