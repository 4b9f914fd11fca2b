// Turns results into places.
#pragma once

#include <cstdint>
#include <span>

#include "common/modes/referee.hpp"

namespace stackrun::modes {

/// Gives every seat its place and ends the match. `sort_key` is by seat, and more is better. A team has the
/// merit of its best seat; teams of equal merit share a place.
void finish_by_sort_key(MatchState& state, std::span<const std::int64_t> sort_key);

}  // namespace stackrun::modes
