#include "common/tetris/placements.hpp"

#include <map>
#include <set>

#include <gmock/gmock.h>

#include "common/core/random.hpp"
#include "tests/support/tetris/game.hpp"

namespace stackrun::tetris {
namespace {

TEST(Perft, MatchesTheKnownCounts) {
  const std::map<std::string, std::vector<std::uint64_t>> known = {
      {"IOLJSZT", {17, 153, 5266, 188374, 3497187}},
      {"TIOLJSZ", {34, 600, 5578, 201082, 7451934}},
      {"LJSZTIO", {34, 1176, 21200, 391681, 14907945}}};
  for (const auto& [queue, counts] : known) {
    for (std::size_t depth = 1; depth <= counts.size(); ++depth) {
      EXPECT_EQ(perft({}, parse_shapes(queue.substr(0, depth))), counts[depth - 1]) << queue << " " << depth;
    }
  }
}

/// The best spin for each set of cells.
using Found = std::map<std::array<int, 3>, Spin>;

void note(Found& found, Piece piece, Spin spin) {
  const Piece same = piece.canonical();
  Spin& best = found[{static_cast<int>(same.facing), same.x, same.y}];
  best = std::max(best, spin);
}

/// Tries every key in every position of a real world, in which a tap of soft drop is one row.
Found found_by_keys(Game game, bool half_turns) {
  Found found;
  std::set<std::array<int, 4>> seen;
  std::vector<Piece> open = {game.world.falling->piece};
  while (!open.empty()) {
    const Piece from = open.back();
    open.pop_back();
    for (const Key key : {Key::left, Key::right, Key::soft_drop, Key::cw, Key::ccw, Key::half}) {
      if (key == Key::half && !half_turns) continue;
      game.world.falling = FallingPiece::from(from);
      game.tap(key);
      game.step();
      const Piece piece = game.world.falling->piece;
      const Spin spin = game.world.falling->spin;
      if (!seen.insert({static_cast<int>(piece.facing), piece.x, piece.y, static_cast<int>(spin)}).second)
        continue;
      open.push_back(piece);
      if (piece == game.world.ghost()) note(found, piece, spin);
    }
  }
  return found;
}

Drawing messy_board(Random& random) {
  const int density_percent = random.between(10, 55);
  Drawing rows(random.between(0, 24), "..........");
  for (std::string& row : rows) {
    for (char& cell : row) cell = random.percent(density_percent) ? '#' : '.';
  }
  return rows;
}

TEST(Placements, AreThoseThatRealKeysReachOnMessyBoards) {
  Random random;
  int spins = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const MoveRules rules = {{random.percent(50), random.percent(50)}, random.percent(50)};
    const Drawing board = messy_board(random);
    const Game game(shape_letters.substr(trial % shape_count, 1), board,
                    {.rotation = rules.rotation, .fixed_gravity = 0});
    if (game.world.over()) continue;
    const Placements placements = find_placements(game.world.stack.board, game.world.falling->piece, rules);
    Found generated;
    for (const Placement placement : placements) {
      note(generated, placement.piece, placement.spin);
      spins += placement.spin == Spin::none ? 0 : 1;
    }
    ASSERT_EQ(generated.size(), placements.size());
    ASSERT_EQ(generated, found_by_keys(game, rules.half_turns)) << trial << testing::PrintToString(board);
  }
  EXPECT_GT(spins, 1000);
}

}  // namespace
}  // namespace stackrun::tetris
