// Playing with fingers.
#include "client/screens/match/touch_layout.hpp"
#include "common/climb/world.hpp"
#include "common/modes/catalog.hpp"
#include "common/platformer/world.hpp"
#include "common/tetris/world.hpp"
#include "tests/unit/screens/phone.hpp"

namespace stackrun::screens {
namespace {

class TouchMatch : public Phone {
 protected:
  void play(const modes::Mode& mode, int bots = 0) {
    ada.play({{&mode}, 1, bots});
    ada.watch(2);
  }
  const tetris::World& board() { return ada.shown_world().as<tetris::World>(); }
  int piece_column() { return std::ranges::min(board().falling->piece.cells(), {}, &Point::x).x; }
  const platformer::Player& runner() { return ada.shown_world().as<platformer::World>().players.front(); }
  bool holds(Key key) {
    ada.run(3);
    return runner().controls.holds(key);
  }

  /// Presses those of the buttons that are shown, in turn, until the results come.
  void play_to_results(const std::vector<std::string>& names) {
    for (int turn = 0; turn < 20'000 && ada.screen() != "results"; ++turn) {
      const std::string& name = names[turn % names.size()];
      buttons.contains(name) ? press(name, 4) : ada.run(1);
    }
    ASSERT_EQ(ada.screen(), "results");
    ada.watch(60);
  }
};

INSTANTIATE_TEST_SUITE_P(HeldEitherWay, TouchMatch,
                         testing::Values(std::pair(390, 844), std::pair(844, 390)));

TEST_P(TouchMatch, AWholeGameOfEachKindNeedsNoKey) {
  for (const modes::Mode* mode : {&modes::sprint, &modes::race, &modes::climb_mode}) {
    SCOPED_TRACE(mode->name);
    buttons.clear();
    start_solo(*mode);
    play_to_results({"turn_cw", "hard_drop", "run_right", "jump"});
    tap_back();
    ada.run(10);
    ASSERT_EQ(ada.screen(), "solo");
    tap_back();
  }
  EXPECT_EQ(ada.screen(), "title");
}

TEST_P(TouchMatch, ATapShiftsOneColumnAndAHeldThumbSlidesToTheWall) {
  ada.settings.bindings.clear(0, Action::shift_left);
  play(modes::sprint);
  const int start = piece_column();
  press("shift_left");
  EXPECT_EQ(piece_column(), start - 1);
  press("shift_left", 30);
  EXPECT_EQ(piece_column(), 0);
}

TEST_P(TouchMatch, AThumbThatSlidesOffTheDirectionsNeverDropsThePiece) {
  play(modes::sprint);
  finger(EventType::touch_down, buttons.at("shift_left"));
  finger(EventType::touch_move, buttons.at("hard_drop"));
  ada.run(5);
  EXPECT_EQ(board().stats.pieces, 0);
  finger(EventType::touch_down, buttons.at("hard_drop"), 2);
  ada.run(5);
  EXPECT_EQ(board().stats.pieces, 1);
}

TEST_P(TouchMatch, PracticeHasUndoAndRestart) {
  play(modes::practice);
  press("hard_drop");
  press("undo");
  EXPECT_EQ(board().stack.board.height(), 0);
  press("hard_drop");
  press("restart");
  ada.await("play");
  EXPECT_EQ(board().stack.board.height(), 0);
}

TEST_P(TouchMatch, AThumbSlidesBetweenDirectionsWhileAnotherJumps) {
  play(modes::race);
  finger(EventType::touch_down, buttons.at("run_left"));
  finger(EventType::touch_down, buttons.at("jump"), 2);
  EXPECT_TRUE(holds(Key::left));
  finger(EventType::touch_move, buttons.at("run_right"));
  EXPECT_TRUE(!holds(Key::left) && holds(Key::right) && holds(Key::jump));
  finger(EventType::touch_move, {buttons.at("run_right").x + 30, buttons.at("look_up").y});
  EXPECT_TRUE(holds(Key::right) && holds(Key::up));
  finger(EventType::touch_up, {});
  EXPECT_TRUE(!holds(Key::right) && !holds(Key::up) && holds(Key::jump));
}

TEST_P(TouchMatch, NoKeyStaysDownThroughAMenuALossOfFocusATurnOfThePhoneOrAKeyboard) {
  play(modes::race);
  const std::vector<std::function<void()>> interruptions{
      [&] {
        finger(EventType::touch_down, buttons.at("pause"), 2);
        finger(EventType::touch_up, buttons.at("pause"), 2);
      },
      [&] { ada.manager.handle({.type = EventType::focus_lost}); },
      [&] { std::swap(ada.window_px.x, ada.window_px.y); },
      [&] { ada.tap("F3"); },
  };
  for (const auto& interrupt : interruptions) {
    finger(EventType::touch_down, buttons.at("run_left"));
    ASSERT_TRUE(holds(Key::left));
    interrupt();
    if (ada.screen() == "pause") tap("Resume");
    EXPECT_FALSE(holds(Key::left)) << "interruption " << &interrupt - interruptions.data();
    finger(EventType::touch_up, {});
  }
}

TEST_P(TouchMatch, TheButtonsFollowTheRoleInClimbAndAHeldOneDoesNotCarryOver) {
  play(modes::climb_mode, 3);
  const bool built_first = buttons.contains("hard_drop");
  EXPECT_NE(buttons.contains("jump"), built_first);
  finger(EventType::touch_down, buttons.at(built_first ? "shift_left" : "run_left"));
  buttons.clear();
  for (int second = 0; second < 600 && !buttons.contains(built_first ? "jump" : "hard_drop"); ++second)
    ada.run(60);
  ASSERT_TRUE(buttons.contains(built_first ? "jump" : "hard_drop"));
  ada.run(5 * ticks_per_second);
  const int seat = ada.session().match()->own_seats().front();
  const auto& world = ada.shown_world().as<climb::World>();
  const climb::Well& well = world.wells[world.well_of(seat).value()];
  if (built_first) {
    EXPECT_FALSE(well.climber_of(seat)->controls.holds(Key::left));
  } else {
    EXPECT_EQ(well.game.stats.keys, 0);
  }
}

TEST_P(TouchMatch, ARivalIsAimedAtByATapOnItsBoard) {
  play(modes::royale, 20);
  press("aim_badges");
  ada.run(10);
  EXPECT_EQ(board().targeting.strategy, tetris::TargetStrategy::badges);
  const Rect game = touch_zones(ada.manager.context().area, modes::royale, true).game;
  for (int step = 0; step < 20; ++step) tap_at(to_px(game.at(0.02F + 0.01F * step, 0.4F + 0.01F * step)));
  ada.run(10);
  EXPECT_EQ(board().targeting.strategy, tetris::TargetStrategy::by_hand);
}

TEST_P(TouchMatch, AFingerNearACrateGrabsItAndLetsGoAsItLifts) {
  play(modes::playground);
  const Rect game = touch_zones(ada.manager.context().area, modes::playground, true).game;
  const auto holds_crate = [&] {
    ada.run(6);
    return std::ranges::any_of(ada.shown_world().as<platformer::World>().props,
                               [](const platformer::Prop& prop) {
                                 return prop.state == platformer::PropState::held && prop.player == 0;
                               });
  };
  bool grabbed = false;
  for (int step = 0; step < 600 && !grabbed && ada.screen() == "match"; ++step) {
    finger(EventType::touch_up, {});
    ada.watch(1);
    finger(EventType::touch_down,
           to_px(game.at(0.25F + 0.05F * (step % 11), 0.1F + 0.08F * (step / 11 % 11))));
    grabbed = holds_crate();
  }
  ASSERT_TRUE(grabbed);
  finger(EventType::touch_up, {});
  EXPECT_FALSE(holds_crate());
}

TEST_P(TouchMatch, SomebodyWhoIsOutFollowsAnotherPlayerByATap) {
  play(modes::royale, 5);
  while (!board().over()) press("hard_drop");
  ada.watch(30);
  std::string followed;
  ada.on_log = [&](std::string_view line) {
    if (line.starts_with("following ")) followed = line;
  };
  tap_at(buttons.at("hard_drop"));
  EXPECT_NE(followed, "");
}

}  // namespace
}  // namespace stackrun::screens
