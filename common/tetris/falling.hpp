// The piece in play: how it moves, and when it locks.
#pragma once

#include "common/tetris/gravity.hpp"
#include "common/tetris/rotation.hpp"

namespace stackrun::tetris {

inline constexpr int lock_delay_ticks = 30;
inline constexpr int max_lock_resets = 15;

struct Falling {
  Piece piece;
  Spin spin = Spin::none;  ///< What it would count as if it locked now.
  Gravity fallen = 0;      ///< The part of the next row that it has covered.
  std::int8_t lowest_row = 0;
  std::uint8_t rest_ticks = 0;  ///< The lock timer, which counts up to `lock_delay_ticks`.
  std::uint8_t resets = 0;
  bool airborne = true;  ///< It has been off the ground since the last call of `settle`.
  STACKRUN_FIELDS(piece, spin, fallen, lowest_row, rest_ticks, resets, airborne)

  static Falling from(Piece piece) {
    return {.piece = piece, .lowest_row = static_cast<std::int8_t>(piece.low().y)};
  }

  /// Moves up to `columns` to the right, or to the left if negative. Gives how far it went.
  int shift(const Board& board, int columns);
  bool turn(const Board& board, Turn turn, TurnRules rules);
  /// Falls for one tick. Gives the number of rows.
  int fall(const Board& board, Gravity gravity);
  /// Ends the tick. Gives true if the piece must lock.
  bool settle(const Board& board);

  bool valid() const { return fallen >= 0 && fallen < one_row && rest_ticks <= lock_delay_ticks; }

 private:
  void move_to(const Board& board, Placement to);
  void note_depth();
};

}  // namespace stackrun::tetris
