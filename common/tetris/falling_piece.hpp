// The piece in play: how it moves, and when it locks.
#pragma once

#include "common/tetris/gravity.hpp"
#include "common/tetris/rotation.hpp"

namespace stackrun::tetris {

inline constexpr int lock_delay_ticks = 30;
inline constexpr int max_lock_resets = 15;

struct FallingPiece {
  Piece piece;
  Spin spin = Spin::none;    ///< What it would count as if it locked now.
  Gravity row_fraction = 0;  ///< The part of the next row that it has covered.
  std::int8_t lowest_row = 0;
  std::uint8_t lock_ticks = 0;  ///< The lock timer, which counts up to `lock_delay_ticks`.
  std::uint8_t resets = 0;
  bool airborne = true;  ///< It has been off the ground since the last call of `step_lock_delay`.
  STACKRUN_FIELDS(piece, spin, row_fraction, lowest_row, lock_ticks, resets, airborne)

  static FallingPiece from(Piece piece) {
    return {.piece = piece, .lowest_row = static_cast<std::int8_t>(piece.low().y)};
  }

  /// Moves up to `columns` to the right, or to the left if negative. Gives how far it went.
  int shift(const Board& board, int columns);
  bool rotate(const Board& board, Rotation rotation, RotationRules rules);
  /// Falls for one tick. Gives the number of rows.
  int fall(const Board& board, Gravity gravity);
  /// Ends the tick. Gives true if the piece must lock.
  bool step_lock_delay(const Board& board);

  bool valid() const { return row_fraction >= 0 && row_fraction < one_row && lock_ticks <= lock_delay_ticks; }

 private:
  void move_to(const Board& board, Placement to);
  void update_lowest_row();
};

}  // namespace stackrun::tetris
