// Turns results into places.
#pragma once

#include <cstdint>
#include <span>

#include "common/modes/referee.hpp"

namespace stackrun::modes {

/// Gives every seat its place and ends the match. `sort_key` is by seat, and higher is better. A team has the
/// key of its best seat; teams with equal keys share a place. Against the clock, nobody has a place
/// unless somebody has a time.
void finish_by_sort_key(MatchState& state, std::span<const std::int64_t> sort_key);

}  // namespace stackrun::modes
