#include <cmath>

#include <gmock/gmock.h>

#include "tests/support/tetris/game.hpp"

namespace stackrun::tetris {
namespace {

using testing::ElementsAre;

Game with(Handling handling, const Drawing& board = {}) {
  return Game("OOO", board, {.fixed_gravity = 0}, handling);
}

/// The piece's column after each of so many steps.
std::vector<int> columns(Game& game, int ticks) {
  std::vector<int> seen;
  for (int tick = 0; tick < ticks; ++tick) {
    game.step();
    seen.push_back(game.x());
  }
  return seen;
}

/// With its piece on the floor, after one step there.
Game grounded(std::string_view queue, Handling handling = {}) {
  Game game(queue, {}, {.fixed_gravity = max_gravity}, handling);
  game.step();
  return game;
}

TEST(AutoShift, ShiftsAtOnceAndRepeatsAfterTenTicksEveryTwo) {
  Game game = with({});
  game.press(Key::right);
  EXPECT_THAT(columns(game, 15), ElementsAre(5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 6, 6, 7, 7, 8));
}

TEST(AutoShift, RepeatsMoreThanOnceInSomeTicks) {
  Game game = with({.das_ms = 17, .arr_ms = 10});
  game.tap(Key::left, 4);
  game.press(Key::right);
  EXPECT_THAT(columns(game, 5), ElementsAre(1, 2, 3, 5, 7));
}

TEST(AutoShift, GoesToTheWallWithNoRepeatTimeAndCarriesToTheNextPiece) {
  Game game = with({.das_ms = 33, .arr_ms = 0});
  game.press(Key::left);
  EXPECT_THAT(columns(game, 3), ElementsAre(3, 3, 0));
  game.tap(Key::hard_drop);
  EXPECT_THAT(columns(game, 1), ElementsAre(0));
}

TEST(AutoShift, TheNewerKeyWinsAndTheOlderKeepsItsChargeUnlessToldNotTo) {
  for (const bool drops : {false, true}) {
    Game game = with({.das_ms = 33, .arr_ms = 0, .reversal_drops_charge = drops});
    game.press(Key::left);
    game.step(3);
    game.press(Key::right);
    EXPECT_THAT(columns(game, 3), ElementsAre(1, 1, 8));
    game.release(Key::right);
    EXPECT_EQ(columns(game, 3), (drops ? std::vector{8, 8, 0} : std::vector{0, 0, 0}));
  }
}

TEST(AutoShift, PausesForTheCutAfterANewPiece) {
  Game game = with({.das_ms = 17, .arr_ms = 0, .das_cut_ms = 50});
  game.press(Key::left);
  game.step(10);
  game.tap(Key::hard_drop);
  EXPECT_THAT(columns(game, 4), ElementsAre(4, 4, 4, 0));
}

TEST(Keys, APressOfAHeldKeyAndAKeyOfAnotherGameDoNothing) {
  Game game = with({});
  game.press(Key::left);
  const std::uint64_t before = game.world.player_hash(0);
  for (const Key key : {Key::left, Key::jump, Key::down, Key::pointer, static_cast<Key>(200)})
    game.press(key);
  EXPECT_EQ(game.world.player_hash(0), before);
}

TEST(SoftDrop, MovesItsFactorTimesAtLeastATwentiethOfARow) {
  const std::vector<std::tuple<int, Gravity, int>> cases = {
      {20, 0, 4}, {5, 0, 1}, {5, one_row / 2, 10}, {Handling::instant, 0, 19}};
  for (const auto& [factor, gravity, rows] : cases) {
    Game game("O", {}, {.fixed_gravity = gravity}, {.soft_drop_factor = factor});
    game.press(Key::soft_drop);
    game.step(4);
    EXPECT_EQ(game.y(), 19 - rows);
    EXPECT_EQ(game.world.stats.score, rows);
  }
}

TEST(SoftDrop, ComesAfterAutoShiftUnlessItIsPutFirst) {
  for (const bool first : {false, true}) {
    Game game =
        with({.das_ms = 17, .arr_ms = 0, .soft_drop_factor = Handling::instant, .soft_drop_first = first},
             {"##........"});
    game.press(Key::left);
    game.step();
    game.press(Key::soft_drop);
    game.step();
    EXPECT_EQ(game.x(), first ? 2 : 0);
  }
}

TEST(Handling, IsClampedToWhatTheRulesAllow) {
  EXPECT_EQ((Handling{0, -5, 1, -1}.clamped()), (Handling{17, 0, 5, 0}));
  EXPECT_EQ((Handling{999, 999, 999, 999}.clamped()), (Handling{333, 83, 40, 333}));
}

TEST(Gravity, FollowsTheCurveUpToTwentyRowsATick) {
  for (int level = 1; level <= 18; ++level) {
    EXPECT_NEAR(level_gravity(level), one_row / (60 * std::pow(0.8 - 0.007 * (level - 1), level - 1)), 1);
  }
  EXPECT_EQ(level_gravity(19), 20 * one_row);
  EXPECT_EQ(level_gravity(99), 20 * one_row);
  Game game("O", {}, {});
  game.step(59);
  EXPECT_EQ(game.y(), 19);
  game.step();
  EXPECT_EQ(game.y(), 18);
}

TEST(Gravity, InABattleGrowsAfterAMinute) {
  EXPECT_EQ(battle_gravity(0), 20'000);
  EXPECT_EQ(battle_gravity(60 * 60), 20'000);
  EXPECT_EQ(battle_gravity(70 * 60), 45'000);
  EXPECT_EQ(battle_gravity(max_count), max_gravity);
}

TEST(Lock, ComesThirtyTicksAfterLanding) {
  EXPECT_EQ(grounded("OO").steps_to_lock([](int) {}), 30);
}

TEST(Lock, IsPutOffByFifteenMovesAndNoMore) {
  Game game = grounded("OO");
  const int steps = game.steps_to_lock([&](int step) {
    if (step % 10 == 0) game.tap(step % 20 == 0 ? Key::left : Key::right);
  });
  EXPECT_EQ(steps, 15 * 10 + 30);
}

TEST(Lock, TurningAgainstAWallCannotStallAPiece) {
  for (const char* queue : {"I", "T", "S", "L", "O"}) {
    for (const Key turn : {Key::cw, Key::ccw, Key::half}) {
      Game game(queue, {}, {.speed_curve = SpeedCurve::battle},
                {.arr_ms = 0, .soft_drop_factor = Handling::instant});
      game.press(Key::left);
      game.tap(Key::soft_drop);
      EXPECT_GT(game.steps_to_lock([&](int step) { game.tap(turn, step % 7 == 0 ? 1 : 0); }), 0) << queue;
    }
  }
}

TEST(Lock, SlidingOverAGapCannotStallAPiece) {
  Game game("OO", {"#####.....", "#####....."}, {.fixed_gravity = 0},
            {.soft_drop_factor = Handling::instant});
  game.tap(Key::soft_drop);
  game.step();
  // The sixteenth move brings it back to the ledge with the count spent, so it locks there at once.
  EXPECT_EQ(game.steps_to_lock([&](int step) { game.tap(step % 2 == 0 ? Key::left : Key::right); }), 16);
}

TEST(Lock, ANewLowestRowClearsTheCount) {
  Game game("OO", {"#####....."}, {.fixed_gravity = max_gravity});
  game.step();
  game.tap(Key::cw, max_lock_resets);
  game.tap(Key::right);
  game.step();
  EXPECT_EQ(game.steps_to_lock([&](int step) { game.tap(Key::cw, step == 20 ? 1 : 0); }), 50);
}

TEST(Lock, ByTimerMakesHardDropWaitSevenTicksUnlessSwitchedOff) {
  for (const bool guard : {true, false}) {
    Game game = grounded("OOO", {.guard_hard_drop = guard});
    game.step(lock_delay_ticks);
    EXPECT_EQ(game.steps_to_lock([&](int) { game.tap(Key::hard_drop); }), guard ? 8 : 1);
  }
}

}  // namespace
}  // namespace stackrun::tetris
