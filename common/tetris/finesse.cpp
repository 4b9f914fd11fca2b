#include "common/tetris/finesse.hpp"

#include <vector>

#include "common/tetris/falling_piece.hpp"

namespace stackrun::tetris {
namespace {

/// A stack of up to this height is below all that a piece covers as it shifts and rotates from its spawn.
constexpr int unobstructed_height = visible_rows - 4;

struct Reached {
  Piece piece;
  int presses = 0;
};

/// Every position that shifts and quarter turns take a new piece to, with the fewest presses first.
std::vector<Reached> search_from_spawn(const Board& board, Shape shape, RotationRules rules) {
  std::vector<Reached> found;
  if (const std::optional<Piece> start = board.spawn_position(shape)) found.push_back({*start});
  for (std::size_t next = 0; next < found.size(); ++next) {
    const int presses = found[next].presses;
    std::array<FallingPiece, 6> moves;
    moves.fill(FallingPiece::from(found[next].piece));
    moves[0].shift(board, -1);
    moves[1].shift(board, 1);
    moves[2].shift(board, -board_width);
    moves[3].shift(board, board_width);
    moves[4].rotate(board, Rotation::cw, rules);
    moves[5].rotate(board, Rotation::ccw, rules);
    for (const FallingPiece& move : moves) {
      if (std::ranges::find(found, move.piece, &Reached::piece) != found.end()) continue;
      found.push_back({move.piece, presses + 1});
    }
  }
  return found;
}

/// By canonical facing and leftmost column.
using Presses = std::array<std::array<int, board_width>, facing_count>;

Presses presses_on_empty_board(Shape shape) {
  std::vector<Reached> found = search_from_spawn({}, shape, {});
  // Backwards, so that the shortest way to the same cells is written last.
  std::ranges::reverse(found);
  Presses fewest{};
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
      by_shape[shape] = presses_on_empty_board(static_cast<Shape>(shape));
    return by_shape;
  }();
  return table[static_cast<int>(piece.shape)][static_cast<int>(piece.canonical().facing)][piece.low().x];
}

std::optional<int> fewest_presses(const Board& board, Piece piece, RotationRules rules) {
  if (board.height() <= unobstructed_height) {
    const auto is_covered = [&](Point cell) { return top_of(board.columns[cell.x]) > cell.y; };
    if (std::ranges::any_of(piece.cells(), is_covered)) return std::nullopt;
    return fewest_presses(piece);
  }
  for (const auto& [from, presses] : search_from_spawn(board, piece.shape, rules)) {
    if (board.dropped(from).canonical() == piece.canonical()) return presses;
  }
  return std::nullopt;
}

}  // namespace stackrun::tetris
