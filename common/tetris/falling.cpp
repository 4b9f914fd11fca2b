#include "common/tetris/falling.hpp"

#include <utility>

namespace stackrun::tetris {
namespace {

bool rests(const Board& board, Piece piece) { return !board.fits(piece.moved({0, -1})); }

}  // namespace

int Falling::shift(const Board& board, int columns) {
  const int way = columns < 0 ? -1 : 1;
  int gone = 0;
  while (gone != columns && board.fits(piece.moved({gone + way, 0}))) gone += way;
  if (gone != 0) move_to(board, {piece.moved({gone, 0})});
  return gone;
}

bool Falling::turn(const Board& board, Turn turn, TurnRules rules) {
  const std::optional<Placement> to = try_turn(board, piece, turn, rules);
  if (to) move_to(board, *to);
  return to.has_value();
}

int Falling::fall(const Board& board, Gravity gravity) {
  fallen += gravity;
  if (fallen < one_row) return 0;
  const int rows = std::min(fallen / one_row, board.drop_distance(piece));
  fallen %= one_row;
  if (rows > 0) {
    piece = piece.moved({0, -rows});
    spin = Spin::none;
    note_depth();
  }
  return rows;
}

bool Falling::settle(const Board& board) {
  const bool was_airborne = std::exchange(airborne, !rests(board, piece));
  if (airborne) return false;
  fallen = 0;
  if (rest_ticks >= lock_delay_ticks || (was_airborne && resets >= max_lock_resets)) return true;
  ++rest_ticks;
  return false;
}

void Falling::move_to(const Board& board, Placement to) {
  // Moves are free until the piece first touches down.
  const bool has_touched = rest_ticks > 0 || resets > 0 || rests(board, piece);
  if (has_touched && resets < max_lock_resets) {
    ++resets;
    rest_ticks = 0;
  }
  piece = to.piece;
  spin = to.spin;
  airborne = airborne || !rests(board, piece);
  note_depth();
}

void Falling::note_depth() {
  if (piece.low().y >= lowest_row) return;
  lowest_row = static_cast<std::int8_t>(piece.low().y);
  resets = 0;
  rest_ticks = 0;
}

}  // namespace stackrun::tetris
