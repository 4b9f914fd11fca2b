#include "common/tetris/rotation.hpp"

#include <sstream>

#include <gmock/gmock.h>

#include "tests/support/tetris/game.hpp"

namespace stackrun::tetris {
namespace {

struct KickRow {
  std::string turn;
  std::string jlstz;
  std::string i_srs;
  std::string i_srs_plus;
};

const std::vector<KickRow> kick_rows = {
    {"0>R", "(-1,0) (-1,1) (0,-2) (-1,-2)", "(-2,0) (1,0) (-2,-1) (1,2)", "(1,0) (-2,0) (-2,-1) (1,2)"},
    {"R>2", "(1,0) (1,-1) (0,2) (1,2)", "(-1,0) (2,0) (-1,2) (2,-1)", "(-1,0) (2,0) (-1,2) (2,-1)"},
    {"2>L", "(1,0) (1,1) (0,-2) (1,-2)", "(2,0) (-1,0) (2,1) (-1,-2)", "(2,0) (-1,0) (2,1) (-1,-2)"},
    {"L>0", "(-1,0) (-1,-1) (0,2) (-1,2)", "(1,0) (-2,0) (1,-2) (-2,1)", "(1,0) (-2,0) (1,-2) (-2,1)"},
    {"0>L", "(1,0) (1,1) (0,-2) (1,-2)", "(-1,0) (2,0) (-1,2) (2,-1)", "(-1,0) (2,0) (2,-1) (-1,2)"},
    {"R>0", "(1,0) (1,-1) (0,2) (1,2)", "(2,0) (-1,0) (2,1) (-1,-2)", "(-1,0) (2,0) (-1,-2) (2,1)"},
    {"2>R", "(-1,0) (-1,1) (0,-2) (-1,-2)", "(1,0) (-2,0) (1,-2) (-2,1)", "(-2,0) (1,0) (-2,1) (1,-2)"},
    {"L>2", "(-1,0) (-1,-1) (0,2) (-1,2)", "(-2,0) (1,0) (-2,-1) (1,2)", "(1,0) (-2,0) (1,2) (-2,-1)"},
    {"0>2", "(0,1) (1,1) (-1,1) (1,0) (-1,0)", "", "(0,1)"},
    {"R>L", "(1,0) (1,2) (1,1) (0,2) (0,1)", "", "(1,0)"},
    {"2>0", "(0,-1) (-1,-1) (1,-1) (-1,0) (1,0)", "", "(0,-1)"},
    {"L>R", "(-1,0) (-1,2) (-1,1) (0,2) (0,1)", "", "(-1,0)"},
};

std::vector<Point> shifts_in(const std::string& text) {
  std::istringstream stream("(0,0) " + text);
  std::vector<Point> shifts;
  char mark = 0;
  for (Point shift; stream >> mark >> shift.x >> mark >> shift.y >> mark;) shifts.push_back(shift);
  return shifts;
}

/// Solid but for the cells of these pieces.
Board carved(const std::vector<Piece>& pieces) {
  Board board;
  for (const Piece piece : pieces) board.place(piece);
  for (Rows& column : board.columns) column ^= rows_below(board_height);
  return board;
}

/// Makes room for every subset of the shifts, and expects the turn to take the first that fits.
void expect_kicks(Shape shape, const std::string& name, const std::string& text, bool srs_plus) {
  const auto from = static_cast<int>(std::string_view("0R2L").find(name[0]));
  const auto to = static_cast<int>(std::string_view("0R2L").find(name[2]));
  const auto turn = static_cast<Rotation>((to - from + facing_count) % facing_count);
  const Piece start = {shape, static_cast<Facing>(from), 3, 10};
  const Piece unkicked = {shape, static_cast<Facing>(to), 3, 10};
  const std::vector<Point> shifts = shifts_in(text);
  ASSERT_EQ(kicks(shape, start.facing, turn, srs_plus).count, shifts.size()) << name;
  for (unsigned subset = 0; subset < 1U << shifts.size(); ++subset) {
    std::vector<Piece> room = {start};
    for (std::size_t index = 0; index < shifts.size(); ++index) {
      if ((subset >> index & 1) != 0) room.push_back(unkicked.moved(shifts[index]));
    }
    const Board board = carved(room);
    const auto first =
        std::ranges::find_if(shifts, [&](Point shift) { return board.fits(unkicked.moved(shift)); });
    const std::optional<Placement> result = try_rotate(board, start, turn, {.srs_plus = srs_plus});
    ASSERT_EQ(result.has_value(), first != shifts.end()) << letter_of(shape) << name;
    ASSERT_TRUE(!result || result->piece == unkicked.moved(*first)) << letter_of(shape) << name << subset;
  }
}

TEST(Kicks, EveryRowIsTriedInOrder) {
  for (const KickRow& row : kick_rows) {
    for (const bool srs_plus : {false, true}) {
      for (const Shape shape : parse_shapes("JLSTZ")) expect_kicks(shape, row.turn, row.jlstz, srs_plus);
      expect_kicks(Shape::i, row.turn, srs_plus ? row.i_srs_plus : row.i_srs, srs_plus);
      expect_kicks(Shape::o, row.turn, "", srs_plus);
    }
  }
}

TEST(Pieces, SpawnCentredOnTheFirstHiddenRow) {
  const std::vector<Drawing> drawings = {{"...####..."},
                                         {"....##....", "....##...."},
                                         {"....#.....", "...###...."},
                                         {"...#......", "...###...."},
                                         {".....#....", "...###...."},
                                         {"....##....", "...##....."},
                                         {"...##.....", "....##...."}};
  for (int shape = 0; shape < shape_count; ++shape) {
    Board board;
    board.place(Piece::spawned(static_cast<Shape>(shape)).moved({0, -visible_rows}));
    EXPECT_EQ(board_rows(board), drawings[shape]);
  }
}

Spin t_spin_in(const Drawing& drawing, Facing facing, bool far_kick = false) {
  return spin_of(parse_stack(drawing).board, {Shape::t, facing, 0, 0}, far_kick, {});
}

TEST(Spins, NeedThreeCornersAndAreFullWithBothInFront) {
  const Drawing bottom_and_top_left = {"#.........", "..........", "#.#......."};
  EXPECT_EQ(t_spin_in(bottom_and_top_left, Facing::south), Spin::full);
  EXPECT_EQ(t_spin_in(bottom_and_top_left, Facing::west), Spin::full);
  EXPECT_EQ(t_spin_in(bottom_and_top_left, Facing::north), Spin::mini);
  EXPECT_EQ(t_spin_in(bottom_and_top_left, Facing::east), Spin::mini);
  EXPECT_EQ(t_spin_in({"#.#......."}, Facing::south), Spin::none);
  EXPECT_EQ(t_spin_in({"#.#......."}, Facing::south, true), Spin::none);
}

TEST(Spins, CountWallsAndTheFloorAsCorners) {
  const Board board = parse_stack(Drawing{"....#.....", ".#........"}).board;
  EXPECT_EQ(spin_of(board, {Shape::t, Facing::east, -1, 0}, false, {}), Spin::mini);
  EXPECT_EQ(spin_of(board, {Shape::t, Facing::north, 4, -1}, false, {}), Spin::mini);
}

TEST(Spins, TheLastKickOfAQuarterTurnMakesAMiniFull) {
  const Board board =
      parse_stack(Drawing{"##........", "#.........", "#.########", "#..#######", "#..#######"}).board;
  const Placement result = try_rotate(board, {Shape::t, Facing::north, 1, 2}, Rotation::cw, {}).value();
  EXPECT_EQ(result.piece, (Piece{Shape::t, Facing::east, 0, 0}));
  EXPECT_EQ(result.spin, Spin::full);
  EXPECT_EQ(spin_of(board, result.piece, false, {}), Spin::mini);
  EXPECT_FALSE(is_far_kick(Rotation::half, 4));
  EXPECT_FALSE(is_far_kick(Rotation::half, 5));
}

TEST(Spins, AnyStuckPieceIsAMiniOnlyWithAllSpins) {
  for (const Shape shape : parse_shapes("IJLSZ")) {
    const Piece piece = {shape, Facing::east, 3, 5};
    EXPECT_EQ(spin_of(carved({piece}), piece, false, {.all_spins = true}), Spin::mini);
    EXPECT_EQ(spin_of(carved({piece}), piece, false, {}), Spin::none);
    EXPECT_EQ(spin_of(carved({piece, piece.moved({0, 1})}), piece, false, {.all_spins = true}), Spin::none);
  }
}

TEST(Spins, OutlastAFailedShiftButNotASuccessfulOne) {
  for (const Key shift : {Key::left, Key::right}) {
    Game game("T", {"#.........", ".........."}, {.fixed_gravity = 0});
    game.world.falling = FallingPiece::from({Shape::t, Facing::north, 0, -1});
    game.world.falling->spin = Spin::mini;
    game.tap(shift);
    game.tap(Key::hard_drop);
    EXPECT_EQ(game.world.stats.score, shift == Key::left ? 100 : 0);
  }
}

}  // namespace
}  // namespace stackrun::tetris
