// How the matches of a series add up.
#pragma once

#include "common/modes/referee.hpp"

namespace stackrun::modes {

/// What a seat earns in a finished match: a round won, or cup points.
int series_points(const MatchState& state, int seat);

/// Whether the match just played was the last, given the most points that anyone now has.
bool series_over(const Setup& setup, int leading_points);

}  // namespace stackrun::modes
