#include "common/tetris/falling_piece.hpp"

#include <utility>

namespace stackrun::tetris {
namespace {

bool rests(const Board& board, Piece piece) { return !board.fits(piece.moved({0, -1})); }

}  // namespace

int FallingPiece::shift(const Board& board, int columns) {
  const int way = columns < 0 ? -1 : 1;
  int gone = 0;
  while (gone != columns && board.fits(piece.moved({gone + way, 0}))) gone += way;
  if (gone != 0) move_to(board, {piece.moved({gone, 0})});
  return gone;
}

bool FallingPiece::rotate(const Board& board, Rotation rotation, RotationRules rules) {
  const std::optional<Placement> to = try_rotate(board, piece, rotation, rules);
  if (to) move_to(board, *to);
  return to.has_value();
}

int FallingPiece::fall(const Board& board, Gravity gravity) {
  row_fraction += gravity;
  if (row_fraction < one_row) return 0;
  const int rows = std::min(row_fraction / one_row, board.drop_distance(piece));
  row_fraction %= one_row;
  if (rows > 0) {
    piece = piece.moved({0, -rows});
    spin = Spin::none;
    update_lowest_row();
  }
  return rows;
}

bool FallingPiece::step_lock_delay(const Board& board) {
  const bool was_airborne = std::exchange(airborne, !rests(board, piece));
  if (airborne) return false;
  row_fraction = 0;
  if (lock_ticks >= lock_delay_ticks || (was_airborne && resets >= max_lock_resets)) return true;
  ++lock_ticks;
  return false;
}

void FallingPiece::move_to(const Board& board, Placement to) {
  // Moves use no lock resets until the piece first lands.
  const bool has_touched = lock_ticks > 0 || resets > 0 || rests(board, piece);
  if (has_touched && resets < max_lock_resets) {
    ++resets;
    lock_ticks = 0;
  }
  piece = to.piece;
  spin = to.spin;
  airborne = airborne || !rests(board, piece);
  update_lowest_row();
}

void FallingPiece::update_lowest_row() {
  if (piece.low().y >= lowest_row) return;
  lowest_row = static_cast<std::int8_t>(piece.low().y);
  resets = 0;
  lock_ticks = 0;
}

}  // namespace stackrun::tetris
