// Finds every place where a piece can come to rest, by a flood fill on bitboards.
#pragma once

#include <span>

#include <boost/container/static_vector.hpp>

#include "common/tetris/rotation.hpp"

namespace stackrun::tetris {

struct MoveRules {
  RotationRules rotation;
  bool half_turns = false;
};

/// A piece rests on at most every other row, in at most 34 facings and columns.
using Placements = boost::container::static_vector<Placement, 34 * board_height / 2>;

/// Each set of four resting cells that shifts, turns and single steps down can reach from `start`, once, as
/// its canonical piece with the best spin that gets there. `start` must fit, in or just below its spawn.
Placements find_placements(const Board& board, Piece start, MoveRules rules);

/// The number of ways to place the queue in order, with no hold, gravity, half turns or losing. Full rows
/// clear.
std::uint64_t perft(const Board& board, std::span<const Shape> queue);

}  // namespace stackrun::tetris
