#include <deque>

#include <gmock/gmock.h>

#include "common/core/flatten.hpp"
#include "common/core/random.hpp"
#include "tests/support/tetris/game.hpp"

namespace stackrun::tetris {
namespace {

using testing::ElementsAre;

TEST(World, WaitsForPiecesAndShowsFivePreviews) {
  Game game("");
  game.tap(Key::hard_drop);
  game.step(100);
  EXPECT_FALSE(game.world.falling);
  EXPECT_FALSE(game.world.over());
  game.deal("IOTJLSZ");
  EXPECT_EQ(game.world.ghost()->low(), (Point{3, 0}));
  EXPECT_TRUE(std::ranges::equal(game.world.previews(), parse_shapes("OTJLS")));
}

TEST(World, KeepsColoursThroughClearsAndGarbage) {
  Game game("IO", {"T.........", "ZZZ....###"}, {.garbage_delay_ticks = 0});
  game.world.apply(make_event(EventKind::garbage, {1, 9}), game.cues);
  game.tap(Key::hard_drop, 2);
  const Stack& stack = game.world.stack;
  EXPECT_EQ(stack.colour({0, 1}), Colour::t);
  EXPECT_EQ(stack.colour({4, 2}), Colour::o);
  EXPECT_EQ(stack.colour({0, 0}), Colour::garbage);
  EXPECT_EQ(stack.colour({9, 0}), Colour::empty);
  EXPECT_EQ(stack.colour({-1, 0}), Colour::empty);
}

TEST(World, GainsALevelEveryTenLinesAndScoresTheClearAtTheOldOne) {
  Game game("I", {"#.........", "###....###"}, {.start_level = 3, .speed_curve = SpeedCurve::by_lines});
  game.world.stats.lines = 9;
  game.tap(Key::hard_drop);
  EXPECT_EQ(game.world.stats.score, 3 * 100 + 2 * 19);
  EXPECT_THAT(game.cued(CueKind::level_up), ElementsAre(Arguments{4}));
  EXPECT_THAT(game.cued(CueKind::hard_drop), ElementsAre(Arguments{3, 6, 19, 0}));
}

TEST(Losing, ANewPieceOverlapsTheStack) {
  Game game("IO", Drawing(19, "....#....."));
  game.tap(Key::hard_drop);
  EXPECT_EQ(game.y(), 20);
  EXPECT_FALSE(game.world.over());
  EXPECT_EQ(Game("O", Drawing(21, "....#.....")).world.status, Status::lost);
}

TEST(Losing, APieceLocksWhollyAboveTheVisibleRows) {
  for (const int height : {19, 20}) {
    Game game("OO", Drawing(height, "######...."));
    game.tap(Key::left, 4);
    game.tap(Key::hard_drop);
    EXPECT_EQ(game.world.over(), height == 20);
  }
}

TEST(Losing, GarbagePushesACellOffTheTop) {
  for (const int lines : {2, 3}) {
    Game game("OO", Drawing(38, "#........."), {.garbage_delay_ticks = 0});
    game.world.apply(make_event(EventKind::garbage, {lines, 9}), game.cues);
    game.tap(Key::hard_drop);
    EXPECT_EQ(game.world.over(), lines == 3);
  }
}

TEST(Practice, ToppingOutEmptiesTheBoard) {
  Game game("OO", Drawing(19, "....#....."), {.practice = true});
  game.tap(Key::hard_drop);
  EXPECT_TRUE(game.world.falling);
  EXPECT_TRUE(game.world.stack.board.empty());
}

TEST(Practice, UndoGoesBackThirtyPiecesWithTheirQueue) {
  Game game("IOTJLSZIOTJLSZIOTJLSZIOTJLSZIOTJLSZIOTJLSZ", {}, {.practice = true});
  game.tap(Key::hard_drop, 5);
  const World before = game.world;
  game.tap(Key::hold);
  game.tap(Key::hard_drop, max_undo_pieces);
  game.tap(Key::undo, 2 * max_undo_pieces);
  EXPECT_EQ(game.world.stack.board, before.stack.board);
  EXPECT_EQ(game.world.queue, before.queue);
  EXPECT_EQ(game.world.falling->piece, before.falling->piece);
  EXPECT_EQ(game.world.drawn, before.drawn);
  EXPECT_FALSE(game.world.hold);
}

TEST(Practice, IsTheOnlyPlaceForUndo) {
  Game game("OO");
  game.tap(Key::hard_drop);
  game.tap(Key::undo);
  EXPECT_EQ(game.world.stats.pieces, 1);
}

TEST(Overtime, RaisesRowsThatNoClearHoldsBack) {
  Game game("II", {"#.........", "###....###"}, {.speed_curve = SpeedCurve::battle});
  game.world.stats.ticks = overtime_start_ticks + 20 * ticks_per_second;
  game.tap(Key::hard_drop);
  EXPECT_THAT(board_rows(game.world.stack.board), ElementsAre("#.........", ".#########", "###.######"));
}

// Whatever the delays, both sides must end as if every attack had arrived at once: only the balance is left.
TEST(CrossingAttacks, CancelAlikeOnBothSidesInAnyOrder) {
  struct Flight {
    int lines;
    int seen;
  };
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    Random random{seed};
    std::array<GarbageQueue, 2> sides;
    std::array<std::deque<Flight>, 2> towards;
    int balance = 0;
    for (int turn = 0; turn < 20 || !towards[0].empty() || !towards[1].empty(); ++turn) {
      const int side = random.below(2);
      if (turn < 20 && random.percent(50)) {
        const int attack = random.between(1, 6);
        balance += side == 0 ? attack : -attack;
        if (const int sent = sides[side].cancel_and_send(attack))
          towards[1 - side].push_back({sent, sides[side].received});
      } else if (!towards[side].empty()) {
        const int left =
            sides[side].cancel_in_flight(towards[side].front().lines, towards[side].front().seen);
        if (left > 0) sides[side].pending.push_back({static_cast<std::uint8_t>(left)});
        towards[side].pop_front();
      }
    }
    ASSERT_EQ(sides[1].pending_lines(), std::max(balance, 0)) << seed;
    ASSERT_EQ(sides[0].pending_lines(), std::max(-balance, 0)) << seed;
  }
}

std::int32_t awkward_number(Random& random) {
  constexpr std::array edges = {INT32_MIN, -129, -1, 40, 64, 127, 255, 256, max_count - 1, INT32_MAX};
  return random.percent(70) ? random.below(12) : edges[random.below(edges.size())];
}

void do_anything(Game& game, Random& random) {
  const Arguments args = {awkward_number(random), awkward_number(random), awkward_number(random),
                          awkward_number(random)};
  if (random.percent(10)) game.world.apply(make_event(random.below(7), args), game.cues);
  if (random.percent(5)) game.deal("IOTJLSZ");
  game.world.apply(
      Input{0, static_cast<Key>(random.below(key_count + 1)), random.percent(50), {args[0], args[1]}},
      game.cues);
  game.step();
}

TEST(World, StaysValidAndRoundTripsWhateverItIsSent) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Random random{seed};
    Game game("T", {},
              {.rotation = {true, true}, .speed_curve = SpeedCurve::battle, .practice = seed % 4 == 0},
              {.guard_soft_drop = true, .initial_hold = seed % 2 == 0, .initial_rotation = true});
    for (int tick = 0; tick < 400; ++tick) {
      do_anything(game, random);
      World loaded;
      ASSERT_TRUE(unflatten(loaded, flatten(game.world))) << seed << " " << tick;
      ASSERT_EQ(flatten(loaded), flatten(game.world));
    }
  }
}

TEST(World, PlaysOnFromAnyKeyframeThatItAccepts) {
  Random random;
  Game start("IOTJLSZ", {"##.#######"}, {.practice = true});
  start.world.apply(make_event(EventKind::garbage, {3, 3}), start.cues);
  start.tap(Key::hard_drop);
  int accepted = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    Numbers numbers = flatten(start.world);
    for (int change = 0; change < 2; ++change)
      numbers[random.below(static_cast<int>(numbers.size()))] = awkward_number(random);
    Game game("");
    if (!unflatten(game.world, numbers)) continue;
    ++accepted;
    for (int tick = 0; tick < 100; ++tick) do_anything(game, random);
    ASSERT_TRUE(game.world.valid() && game.world.stats.valid() && game.world.stack.board.valid()) << trial;
  }
  EXPECT_GT(accepted, 500);
}

}  // namespace
}  // namespace stackrun::tetris
