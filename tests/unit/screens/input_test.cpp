// Keys, gamepads and the pointer, from the window's events to the world that is shown.
#include <gtest/gtest.h>

#include "client/platform/event_queue.hpp"
#include "common/modes/catalog.hpp"
#include "common/platformer/world.hpp"
#include "common/tetris/world.hpp"
#include "tests/unit/screens/test_client.hpp"

namespace stackrun::screens {
namespace {

class Playing : public testing::Test {
 protected:
  void practise() { ada.play({{&modes::practice, {.queue = "OOOO"}}}); }
  const tetris::World& board(int own_seat = 0) { return ada.shown_world(own_seat).as<tetris::World>(); }
  int column(int own_seat = 0) {
    return std::ranges::min(board(own_seat).falling->piece.cells(), {}, &Point::x).x;
  }
  const platformer::Player& runner() { return ada.shown_world().as<platformer::World>().players.front(); }

  sim::VirtualServer server{1};
  TestClient ada{server};
};

TEST_F(Playing, NoKeyStaysDownAfterTheWindowLosesFocus) {
  ada.play({{&modes::playground}});
  ada.down("Right");
  ada.run(5);
  ASSERT_TRUE(runner().controls.holds(Key::right));
  ada.manager.handle({EventType::focus_lost});
  ada.run(5);
  EXPECT_EQ(runner().controls.held, 0);
}

TEST_F(Playing, HardDropThenShiftInOneFrameKeepsItsOrder) {
  practise();
  ada.tap("Space");
  ada.tap("Left");
  ada.run(30);
  EXPECT_EQ(board().stack.board.columns[3], 0);
  EXPECT_NE(board().stack.board.columns[5], 0);
  EXPECT_EQ(column(), 3);
}

TEST_F(Playing, AKeyHeldFromBeforeTheStartIsAChargedAutoShift) {
  practise();
  ada.down("Left");
  ada.tap("R");
  ada.await("play");
  ada.run(8);
  EXPECT_EQ(column(), 0);
}

TEST_F(Playing, ADirectionThatIsHeldFromBeforeTheMatchScreenOpensMovesThePiece) {
  ada.down("Left");
  practise();
  ada.run(40);
  EXPECT_EQ(column(), 0);
}

TEST_F(Playing, AHardDropKeyThatIsHeldFromBeforeTheMatchDropsNothing) {
  ada.down("Space");
  practise();
  ada.run(10);
  EXPECT_EQ(board().stats.pieces, 0);
}

TEST_F(Playing, NoShortcutClashesWithAKeyThatThePlayerHasBound) {
  for (const std::string_view key : {"R", "T", "F3", "Escape"})
    ada.settings.bindings.bind(0, Action::shift_left, key);
  practise();
  for (const std::string_view key : {"R", "T", "F3", "Escape"}) ada.tap(key);
  ada.run(10);
  EXPECT_EQ(column(), 0);
  EXPECT_EQ(ada.screen(), "match");
  EXPECT_EQ(ada.session().matches_seen(), 1);
  EXPECT_FALSE(ada.manager.context().debug_overlay);
}

TEST_F(Playing, AGamepadThatIsPluggedInAgainPlaysItsOwnSeatWithItsBindings) {
  ada.settings.bindings.bind(2, Action::shift_left, "PadY");
  ada.play({{&modes::versus}, 2});
  const std::array before{column(0), column(1)};
  platform::EventQueue queue;
  queue.connect_pad(0, "pad");
  queue.pad_button(0, 3, true);
  queue.disconnect_pad(0);
  queue.connect_pad(5, "pad");
  queue.pad_button(5, 3, true);
  queue.pad_button(5, 3, false);
  while (const auto event = queue.pop()) ada.manager.handle(*event);
  ada.run(30);
  EXPECT_EQ(column(0), before[0]);
  EXPECT_EQ(column(1), before[1] - 2);
}

TEST_F(Playing, ThePointerIsRightAfterAResizeAndOnAHighDpiDisplay) {
  ada.settings.hints_left[modes::Game::platformer] = 0;
  ada.play({{&modes::playground}});
  ada.run(60);
  std::vector<Point> pointed;
  for (const Vec2 size : {Vec2{960, 540}, Vec2{3840, 2160}}) {
    ada.window_px = size;
    ada.run(1);
    ada.manager.draw();
    for (const EventType type : {EventType::mouse_down, EventType::mouse_up}) {
      ada.manager.handle({.type = type, .position_px = {size.x / 4, size.y / 3}});
    }
    pointed.push_back(runner().pointer);
  }
  EXPECT_GT(pointed[0].x, 0);
  // Views round their zoom to whole pixels, so the two show not quite the same part of the level.
  EXPECT_NEAR(pointed[0].x, pointed[1].x, platformer::tile_px / 2.0);
  EXPECT_NEAR(pointed[0].y, pointed[1].y, platformer::tile_px / 2.0);
  ada.tap("Escape");
  ada.click("Settings");
  EXPECT_EQ(ada.screen(), "settings");
}

TEST_F(Playing, TwoKeysForOneTurnEachTurnAndTwoForOneWayHoldUntilTheLast) {
  ada.play({{&modes::practice, {.queue = "T"}}});
  ada.down("Up");
  ada.down("X");
  EXPECT_EQ(board().falling->piece.facing, tetris::Facing::south);
  ada.down("Left");
  ada.down("DpadLeft", 1);
  ada.up("Left");
  EXPECT_TRUE(board().controls.holds(Key::left));
  ada.up("DpadLeft", 1);
  EXPECT_FALSE(board().controls.holds(Key::left));
}

TEST_F(Playing, TwoPlayersShareTheKeyboard) {
  ada.play({{&modes::versus}, 2});
  const std::array before{column(0), column(1)};
  ada.tap("A");
  ada.tap("Right");
  EXPECT_EQ(column(0), before[0] - 1);
  EXPECT_EQ(column(1), before[1] + 1);
}

TEST_F(Playing, ARoyaleIsAimedByKeysAndByAClickOnABoard) {
  ada.play({{&modes::royale}, 1, 2});
  ada.tap("3");
  EXPECT_EQ(board().targeting.strategy, tetris::TargetStrategy::badges);
  ada.manager.draw();
  ada.manager.handle({.type = EventType::mouse_down, .position_px = {1100, 360}});
  EXPECT_EQ(board().targeting.strategy, tetris::TargetStrategy::by_hand);
  EXPECT_EQ(board().targeting.chosen_seat, 2);
  ada.tap("5");
  EXPECT_EQ(board().targeting.chosen_seat, 1);
}

/// The pictures of two frames, with or without a key pressed between them.
std::array<std::string, 2> pictures(const modes::Mode& mode, int rtt_ms, int frames_per_second, bool press) {
  sim::VirtualServer server(1);
  TestClient ada(server);
  ada.line.conditions.rtt_ms = rtt_ms;
  ada.play({{&mode}});
  ada.run(20);
  ada.now = server.now();
  std::array<std::string, 2> frames;
  for (std::string& picture : frames) {
    *ada.now += net::Time(std::chrono::seconds(1)) / frames_per_second;
    while (server.now() < *ada.now) server.step();
    ada.update();
    if (press && &picture == &frames.back()) ada.down("Left");
    picture = ada.picture();
  }
  return frames;
}

TEST(Latency, AKeyShowsInTheNextFrameAtAnyFrameRateAndPing) {
  for (const modes::Mode* mode : {&modes::sprint, &modes::race, &modes::playground}) {
    for (const int rtt_ms : {0, 400}) {
      for (const int frames_per_second : {60, 144, 240}) {
        SCOPED_TRACE(testing::Message()
                     << mode->name << ", " << rtt_ms << " ms, " << frames_per_second << " fps");
        const auto idle = pictures(*mode, rtt_ms, frames_per_second, false);
        const auto pressed = pictures(*mode, rtt_ms, frames_per_second, true);
        EXPECT_TRUE(idle[0] == pressed[0]);
        EXPECT_FALSE(idle[1] == pressed[1]);
      }
    }
  }
}

}  // namespace
}  // namespace stackrun::screens
