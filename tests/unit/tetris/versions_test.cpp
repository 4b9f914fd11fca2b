// Each way in which version 2 of the rules differs from version 1, played under both.
#include <functional>

#include <gmock/gmock.h>

#include "common/core/flatten.hpp"
#include "common/core/random.hpp"
#include "common/tetris/finesse.hpp"
#include "tests/support/tetris/game.hpp"

namespace stackrun::tetris {
namespace {

class BothVersions : public testing::TestWithParam<Version> {
 protected:
  static Game start(std::string_view queue, const Drawing& board = {}, Handling handling = {}) {
    return Game(queue, board, {.fixed_gravity = 0}, handling, GetParam());
  }
  template <class T>
  static T by_version(T first, T second) {
    return GetParam() == Version::v1 ? first : second;
  }
  /// Drops the piece to the stack by soft drop, which must be instant.
  static void soft_drop(Game& game) {
    game.tap(Key::soft_drop);
    game.step();
  }
};

INSTANTIATE_TEST_SUITE_P(Rules, BothVersions, testing::Values(Version::v1, Version::v2));

Drawing full_height_under(const Drawing& top) {
  Drawing board = top;
  board.resize(top.size() + visible_rows, ".#########");
  return board;
}

TEST_P(BothVersions, AClearAboveTheVisibleRowsIsNoLockOut) {
  // The I vanishes with its row, and the T leaves one cell behind.
  Game whole = start("IO", full_height_under({"###....###"}));
  whole.tap(Key::hard_drop);
  EXPECT_EQ(whole.world.stats.lines, 1);
  EXPECT_EQ(whole.world.over(), by_version(true, false));

  Game part = start("JO", full_height_under({"###...####"}));
  part.tap(Key::hard_drop);
  EXPECT_EQ(part.world.stats.lines, 1);
  EXPECT_EQ(part.world.over(), by_version(true, false));
}

TEST_P(BothVersions, AClearDoesNotPreventABlockOut) {
  Game game = start("TO", full_height_under({"###...####"}));
  game.tap(Key::hard_drop);
  EXPECT_EQ(game.world.stats.lines, 1);
  EXPECT_TRUE(game.world.over());
}

TEST_P(BothVersions, DasCutSkipsOnlyTheFirstPiece) {
  Game game = start("OO", {}, {.das_ms = 17, .arr_ms = 0, .das_cut_ms = 100});
  game.press(Key::right);
  game.step(2);
  EXPECT_EQ(game.x(), by_version(5, 8));
  game.tap(Key::hard_drop);
  game.step(6);
  EXPECT_EQ(game.x(), 4);
  game.step();
  EXPECT_EQ(game.x(), 8);
}

TEST_P(BothVersions, SoftDropDoesNotExcuseWastedPresses) {
  Game game = start("OO", {}, {.soft_drop_factor = Handling::instant});
  game.tap(Key::right, 2);
  game.tap(Key::left);
  soft_drop(game);
  game.tap(Key::hard_drop);
  EXPECT_EQ(game.world.stats.finesse_faults, by_version(0, 1));
}

TEST_P(BothVersions, ATuckIsExcusedHoweverThePieceGotDown) {
  for (const bool by_gravity : {false, true}) {
    Game game =
        start("OO", {"####......", "..........", ".........."}, {.soft_drop_factor = Handling::instant});
    if (by_gravity) game.world.config.fixed_gravity = max_gravity;
    by_gravity ? game.step() : soft_drop(game);
    game.tap(Key::left, 4);
    ASSERT_EQ(game.x(), 0);
    game.tap(Key::hard_drop);
    EXPECT_EQ(game.world.stats.finesse_faults, by_version(by_gravity ? 1 : 0, 0));
  }
}

TEST_P(BothVersions, AWayAroundAnObstacleAtTheTopIsExcused) {
  // The cell beside the spawn stops a shift, so the O has to pass under it.
  Drawing board(visible_rows, "..........");
  board.front() = "..#.......";
  Game game = start("OO", board);
  game.world.config.fixed_gravity = one_row;
  game.step(3);
  game.tap(Key::left, 4);
  ASSERT_EQ(game.x(), 0);
  game.tap(Key::hard_drop);
  EXPECT_EQ(game.world.stats.finesse_faults, by_version(1, 0));
}

TEST(Finesse, IsTheSameWhetherItIsLookedUpOrSearched) {
  Random random{1};
  int covered = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    Board low;
    for (Rows& column : low.columns) column = random.next() & random.next() & rows_below(random.below(17));
    const auto shape = static_cast<Shape>(random.below(shape_count));
    const Piece start = Piece::at(shape, static_cast<Facing>(random.below(facing_count)),
                                  {random.between(-2, 9), random.below(18)});
    if (!low.fits(start)) continue;
    // A cell far above the spawn is in nobody's way, but makes the stack too tall for the table.
    Board tall = low;
    tall.columns[0] |= row_bit(board_height - 1);
    const std::optional<int> fewest = fewest_presses(low, low.dropped(start), {});
    ASSERT_EQ(fewest, fewest_presses(tall, low.dropped(start), {})) << trial;
    covered += fewest ? 0 : 1;
  }
  EXPECT_GT(covered, 20);
}

TEST_P(BothVersions, ADirectionHeldInTheCountdownIsChargedAsFarAsItWasHeld) {
  for (const int held_ticks : {0, 4, 9, 10, 60}) {
    Game game = start("O", {}, {.arr_ms = 0, .das_cut_ms = by_version(0, 333)});
    game.hold_from_countdown(Key::left, held_ticks);
    game.press(Key::left);
    const int wait_ticks = by_version(10, std::max(10 - held_ticks, 0));
    game.step(wait_ticks);
    EXPECT_EQ(game.x(), wait_ticks == 0 ? 4 : 3) << held_ticks;
    game.step();
    EXPECT_EQ(game.x(), 0) << held_ticks;
    EXPECT_EQ(game.world.stats.keys, 1);
  }
}

TEST_P(BothVersions, HoldHeldInTheCountdownSwapsOnlyTheFirstPiece) {
  Game game = start("TOI");
  game.hold_from_countdown(Key::hold, 1);
  EXPECT_EQ(game.world.falling->piece.shape, by_version(Shape::t, Shape::o));
  game.tap(Key::hard_drop);
  EXPECT_EQ(game.world.falling->piece.shape, by_version(Shape::o, Shape::i));
}

TEST_P(BothVersions, ARotationHeldInTheCountdownNeedsInitialRotation) {
  for (const bool on : {false, true}) {
    for (const auto& keys : {std::array{Key::cw, Key::hold}, std::array{Key::hold, Key::cw}}) {
      Game game = start("TLI", {}, {.initial_rotation = on});
      for (const Key key : keys) game.hold_from_countdown(key, 5);
      EXPECT_EQ(game.world.falling->piece.facing,
                by_version(Facing::north, on ? Facing::east : Facing::north));
    }
  }
}

TEST(HeldAtStart, HoldAndARotationAreNoKeyPresses) {
  Game game("TLI", {}, {}, {.initial_rotation = true});
  for (const Key key : {Key::hold, Key::cw}) game.hold_from_countdown(key, 5);
  ASSERT_EQ(game.world.hold, Shape::t);
  ASSERT_EQ(game.world.falling->piece.facing, Facing::east);
  EXPECT_EQ(game.world.stats.keys, 0);
}

TEST(HeldAtStart, IsIgnoredForOtherKeysAndOncePlayIsUnderWay) {
  Game game("TOI");
  const auto ignores = [&](int number) {
    const std::uint64_t before = hash_state(game.world);
    game.world.apply(Input{.key = Key::held_at_start, .at = {number, 60}}, game.cues);
    return hash_state(game.world) == before;
  };
  for (const int number : {-1, 256, key_count, static_cast<int>(Key::hard_drop)})
    EXPECT_TRUE(ignores(number)) << number;
  game.step(ticks_per_second);
  EXPECT_TRUE(ignores(static_cast<int>(Key::left)));
}

TEST_P(BothVersions, GuardedSoftDropMustBePressedAgainForEachNewPiece) {
  const std::vector<std::function<void(Game&)>> ways_to_a_new_piece = {
      [](Game& game) { game.tap(Key::hard_drop); }, [](Game& game) { game.tap(Key::hold); },
      [](Game& game) { game.steps_to_lock([](int) {}); }};
  for (const bool guard : {false, true}) {
    for (const auto& bring_new_piece : ways_to_a_new_piece) {
      Game game = start("OOO", {}, {.soft_drop_factor = Handling::instant, .guard_soft_drop = guard});
      game.press(Key::soft_drop);
      game.step();
      ASSERT_EQ(game.y(), 0);
      bring_new_piece(game);
      game.step(5);
      EXPECT_EQ(game.y() == 19, by_version(false, guard));
      game.release(Key::soft_drop);
      soft_drop(game);
      EXPECT_LE(game.y(), 2);
    }
  }
}

TEST_P(BothVersions, InitialHoldSwapsEachPieceWhileItIsHeldAndUsesUpTheHold) {
  for (const bool on : {false, true}) {
    Game game = start("TOIL", {}, {.initial_hold = on});
    game.press(Key::hold);
    game.tap(Key::hard_drop);
    const bool swaps = by_version(false, on);
    EXPECT_EQ(game.world.falling->piece.shape, swaps ? Shape::t : Shape::i);
    EXPECT_EQ(game.world.hold_used, swaps);
    EXPECT_EQ(game.world.stats.keys, 2);
  }
}

TEST_P(BothVersions, InitialRotationAddsUpTheKeysThatAreHeld) {
  const std::vector<std::pair<std::vector<Key>, Facing>> cases = {{{Key::cw}, Facing::east},
                                                                  {{Key::ccw}, Facing::west},
                                                                  {{Key::half}, Facing::south},
                                                                  {{Key::cw, Key::ccw}, Facing::north},
                                                                  {{Key::half, Key::cw}, Facing::west}};
  for (const bool on : {false, true}) {
    for (const auto& [keys, facing] : cases) {
      Game game = start("OT", {}, {.initial_rotation = on});
      for (const Key key : keys) game.press(key);
      game.tap(Key::hard_drop);
      EXPECT_EQ(game.world.falling->piece.facing, by_version(Facing::north, on ? facing : Facing::north));
    }
  }
}

TEST_P(BothVersions, AnInitialHoldOrRotationPreventsABlockOut) {
  // The tower is in the way of a flat I, and of neither an O nor an upright I.
  for (const Key key : {Key::hold, Key::cw, Key::undo}) {
    Game game = start("", Drawing(21, "...#......"), {.initial_hold = true, .initial_rotation = true});
    game.press(key);
    game.world.apply(pieces_event(parse_shapes("IO")), game.cues);
    EXPECT_EQ(game.world.over(), by_version(true, key == Key::undo)) << key_name(key);
  }
}

TEST(InitialRotation, KicksAndIsSkippedIfNoKickFits) {
  Drawing board(22, "..........");
  board[2] = "....#.....";
  Game kicked("", board, {}, {.initial_rotation = true});
  kicked.press(Key::cw);
  kicked.deal("T");
  EXPECT_EQ(kicked.world.falling->piece.facing, Facing::east);
  EXPECT_EQ(kicked.x(), 3);

  Drawing slot(26, ".#########");
  slot[5] = ".##....###";
  Game stuck("", slot, {}, {.initial_rotation = true});
  stuck.press(Key::cw);
  stuck.deal("I");
  EXPECT_EQ(stuck.world.falling.value().piece, Piece::spawned(Shape::i));
}

TEST(InitialRotation, RotatesThePieceThatAnInitialHoldBrings) {
  Game game("", {}, {}, {.initial_hold = true, .initial_rotation = true});
  game.press(Key::hold);
  game.press(Key::ccw);
  game.world.apply(pieces_event(parse_shapes("IL")), game.cues);
  EXPECT_EQ(game.world.hold, Shape::i);
  EXPECT_EQ(game.world.falling->piece.shape, Shape::l);
  EXPECT_EQ(game.world.falling->piece.facing, Facing::west);
}

TEST(InitialRotation, IsOnePressForFinesseAndNoneForKeys) {
  Game game("TTOT", {}, {}, {.initial_rotation = true});
  game.press(Key::cw);
  game.tap(Key::hard_drop, 3);
  EXPECT_EQ(game.world.stats.keys, 1 + 3);
  EXPECT_EQ(game.world.stats.finesse_faults, 0);
  // One press would have reached this facing.
  game.tap(Key::half);
  game.tap(Key::hard_drop);
  EXPECT_EQ(game.world.stats.finesse_faults, 1);
}

TEST(InitialHold, IsTakenBackByUndo) {
  Game game("", {}, {.practice = true}, {.initial_hold = true});
  game.press(Key::hold);
  game.world.apply(pieces_event(parse_shapes("TOILJ")), game.cues);
  game.tap(Key::hard_drop);
  ASSERT_EQ(game.world.hold, Shape::i);
  game.release(Key::hold);
  game.tap(Key::undo);
  EXPECT_EQ(game.world.falling->piece.shape, Shape::t);
  EXPECT_FALSE(game.world.hold || game.world.hold_used);
  EXPECT_TRUE(std::ranges::equal(game.world.queue, parse_shapes("OILJ")));
}

TEST(Version1, PlaysAndHashesAlikeWhateverTheNewerSwitchesSay) {
  Game plain("", {}, {.practice = true}, {}, Version::v1);
  Game eager("", {}, {.practice = true},
             {.guard_soft_drop = true, .initial_hold = true, .initial_rotation = true}, Version::v1);
  Random random{1};
  for (int tick = 0; tick < 3000; ++tick) {
    const Input input{.key = static_cast<Key>(random.below(key_count)), .down = random.percent(50)};
    for (Game* game : {&plain, &eager}) {
      if (game->world.queue.size() < preview_count) game->deal(shape_letters);
      game->world.apply(input, game->cues);
      game->step();
    }
    ASSERT_EQ(flatten(plain.world), flatten(eager.world)) << tick;
  }
  EXPECT_GT(plain.cued(CueKind::lock).size(), 20);
}

}  // namespace
}  // namespace stackrun::tetris
