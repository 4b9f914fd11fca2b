#include "common/tetris/finesse.hpp"

#include <vector>

#include "common/tetris/falling_piece.hpp"

namespace stackrun::tetris {
namespace {

/// By canonical facing and leftmost column.
using Presses = std::array<std::array<int, board_width>, facing_count>;

Presses count_presses(Shape shape) {
  const Board board;
  Presses fewest{};
  std::vector<std::pair<Piece, int>> found = {{Piece::spawned(shape), 0}};
  for (std::size_t next = 0; next < found.size(); ++next) {
    const int presses = found[next].second;
    std::array<FallingPiece, 6> moves;
    moves.fill(FallingPiece::from(found[next].first));
    moves[0].shift(board, -1);
    moves[1].shift(board, 1);
    moves[2].shift(board, -board_width);
    moves[3].shift(board, board_width);
    moves[4].rotate(board, Rotation::cw, {});
    moves[5].rotate(board, Rotation::ccw, {});
    for (const FallingPiece& move : moves) {
      if (std::ranges::find(found, move.piece, &std::pair<Piece, int>::first) != found.end()) continue;
      found.emplace_back(move.piece, presses + 1);
    }
  }
  // Backwards, so that the shortest way to the same cells is written last.
  std::ranges::reverse(found);
  for (const auto& [piece, presses] : found) {
    fewest[static_cast<int>(piece.canonical().facing)][piece.low().x] = presses;
  }
  return fewest;
}

}  // namespace

int fewest_presses(Piece piece) {
  static const auto table = [] {
    std::array<Presses, shape_count> by_shape{};
    for (int shape = 0; shape < shape_count; ++shape)
      by_shape[shape] = count_presses(static_cast<Shape>(shape));
    return by_shape;
  }();
  return table[static_cast<int>(piece.shape)][static_cast<int>(piece.canonical().facing)][piece.low().x];
}

}  // namespace stackrun::tetris
