// The fewest key presses that a placement takes, against which finesse faults are counted.
#pragma once

#include "common/tetris/piece.hpp"

namespace stackrun::tetris {

/// The taps, holds to the wall and quarter turns that bring a new piece over these columns on an open board.
int fewest_presses(Piece piece);

}  // namespace stackrun::tetris
