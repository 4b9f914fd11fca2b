// Chooses a Tetris bot's move by a beam search over hold and the previews.
#pragma once

#include <span>

#include "common/bots/tetris_input_planner.hpp"
#include "common/bots/tetris_weights.hpp"
#include "common/core/random.hpp"

namespace stackrun::bots {

struct SearchLimits {
  int depth = 1;  ///< How many pieces it looks ahead, at most.
  int nodes = 0;  ///< About how many placements it may try after the first piece's.
  int error = 0;  ///< Random noise of up to this much is added to each first move's score.
};

/// Picks one of `choices`, which must not be empty. It reads only what a player sees: neither the pieces
/// past the previews nor the holes of pending garbage.
Choice search(const tetris::World& world, std::span<const Choice> choices, const SearchLimits& limits,
              const Weights& weights, Random& random);

}  // namespace stackrun::bots
