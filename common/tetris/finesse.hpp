// The fewest key presses that a placement takes, against which finesse faults are counted.
#pragma once

#include "common/tetris/rotation.hpp"

namespace stackrun::tetris {

/// The taps, holds to the wall and quarter turns that bring a new piece over these columns on an empty board.
int fewest_presses(Piece piece);

/// The same for a piece at rest on this board. None if no straight drop lands on its cells.
std::optional<int> fewest_presses(const Board& board, Piece piece, RotationRules rules);

}  // namespace stackrun::tetris
