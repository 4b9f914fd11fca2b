// What keys that go down before play begins do, from a real session to the server's world.
#include "common/climb/world.hpp"
#include "common/tetris/world.hpp"
#include "tests/unit/netcode/harness.hpp"

namespace stackrun::test {
namespace {

class Countdown : public Netcode {
 protected:
  /// A player whose direction keys go to the wall as soon as DAS is charged.
  static session::Entry instant_repeat() {
    return {.seats = {{.team = modes::any_team, .handling = {.arr_ms = 0}}}};
  }

  /// Keeps each tick of this player's board that the server confirms.
  Client& connect_recorded(int world) {
    return connect(
        {.conditions = {.rtt_ms = 80},
         .on_confirmed_tick = [this, world](std::uint32_t /*match*/, int index, modes::World& state) {
           if (index == world) ticks.push_back(state);
         }});
  }

  Client& begin_practice() {
    Client& ada = connect_recorded(0);
    ada->create_room(modes::practice, {.queue = "TOI"}, instant_repeat());
    play_until([&] { return ada->room() != nullptr; });
    ada->set_ready(true);
    play_until([&] { return ada->match() != nullptr; });
    return ada;
  }

  static void hold_down(Client& client, Key key) { client->press(0, {.key = key, .down = true}); }
  const tetris::World& after_tick(int tick) const { return ticks.at(tick).as<tetris::World>(); }

  static void expect_swapped_and_at_the_wall(const tetris::World& board) {
    EXPECT_TRUE(board.hold);
    EXPECT_EQ(board.falling.value().piece.low().x, 0);
  }

  std::vector<modes::World> ticks;
};

TEST_F(Countdown, AHeldDirectionAndHoldActInTheFirstTickAndAreReleasedLater) {
  Client& ada = begin_practice();
  hold_down(ada, Key::left);
  hold_down(ada, Key::hold);
  play(2s);
  expect_swapped_and_at_the_wall(after_tick(0));
  for (const Key key : {Key::left, Key::hold}) ada->press(0, {.key = key});
  play(1s);
  EXPECT_EQ(ada.confirmed(0).as<tetris::World>().controls.held, 0);
  EXPECT_EQ(ada->stats().own_corrections + ada->stats().desyncs, 0);
}

TEST_F(Countdown, DasIsChargedOnlyAsFarAsTheKeyWasHeld) {
  Client& ada = begin_practice();
  play_until([&] { return ada->match()->clock_ticks() >= -4; });
  ASSERT_LT(ada->match()->clock_ticks(), -3);
  hold_down(ada, Key::left);
  play(1s);
  EXPECT_EQ(after_tick(5).falling->piece.low().x, 2);
  EXPECT_EQ(after_tick(6).falling->piece.low().x, 0);
}

TEST_F(Countdown, TapsAndHeldDropsOrRotationsDoNothing) {
  Client& ada = begin_practice();
  for (const Key key : {Key::left, Key::hold, Key::hard_drop}) ada.tap(key);
  hold_down(ada, Key::hard_drop);
  hold_down(ada, Key::cw);
  play(2s);
  EXPECT_EQ(after_tick(20).falling->piece, tetris::Board{}.spawn_position(tetris::Shape::t));
  EXPECT_EQ(after_tick(20).stats.keys, 0);
}

TEST_F(Countdown, KeysHeldFromBeforeARestartCount) {
  Client& ada = begin_practice();
  play(2s);
  hold_down(ada, Key::left);
  hold_down(ada, Key::hold);
  ada->request([](pb::ClientMessage& message) { message.mutable_restart(); });
  play_until([&] { return ada->matches_seen() == 2; });
  ticks.clear();
  play(2s);
  expect_swapped_and_at_the_wall(after_tick(0));
}

TEST_F(Countdown, OfALateJoinerCountsToo) {
  Client& ada = host(modes::practice, {});
  start();
  play(3s);
  Client& bo = connect_recorded(1);
  bo->join_room(ada->room()->code(), instant_repeat());
  play_until([&] { return bo->match() != nullptr; });
  play(500ms);
  hold_down(bo, Key::left);
  hold_down(bo, Key::hold);
  play(2s);
  EXPECT_GT(after_tick(0).tick.count, 3 * ticks_per_second);
  expect_swapped_and_at_the_wall(after_tick(0));
}

TEST_F(Countdown, CountsForAClimbBuilder) {
  Client& ada = connect_recorded(0);
  ada->create_room(modes::climb_mode, {}, instant_repeat());
  play_until([&] { return ada->room() != nullptr; });
  join(ada, {"Bo"});
  hold_down(ada, Key::left);
  hold_down(ada, Key::hold);
  start();
  play(1s);
  expect_swapped_and_at_the_wall(ticks.at(0).as<climb::World>().wells.at(0).game);
}

}  // namespace
}  // namespace stackrun::test
