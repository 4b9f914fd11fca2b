#include "common/modes/series.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace stackrun::modes {
namespace {

/// By place. Any later finisher gets one.
constexpr std::array cup_points = {15, 12, 10, 8, 7, 6, 5, 4, 3, 2};

bool is_draw(const MatchState& state, int seat) {
  for (std::size_t other = 0; other < state.standings.size(); ++other) {
    const bool rival = state.setup.seats[other].team != state.setup.seats[seat].team;
    if (rival && state.standings[other].place == state.standings[seat].place) return true;
  }
  return false;
}

bool rotation_over(const Setup& setup, int leading_points) {
  std::map<int, int> sizes;
  int largest = 0;
  for (const Seat& seat : setup.seats) largest = std::max(largest, ++sizes[seat.team]);
  const int rounds = setup.round + 1;
  const bool level = sizes.size() == 2 && 2 * leading_points <= rounds;
  return rounds >= largest + (level ? 1 : 0);
}

}  // namespace

int series_points(const MatchState& state, int seat) {
  const Standing& standing = state.standings[seat];
  if (state.setup.mode->format != Format::cup) return standing.place == 1 && !is_draw(state, seat) ? 1 : 0;
  if (!standing.score) return 0;
  return standing.place <= std::ssize(cup_points) ? cup_points[standing.place - 1] : 1;
}

bool series_over(const Setup& setup, int leading_points) {
  switch (setup.mode->format) {
    case Format::single: return true;
    // A single round stands even when it is drawn.
    case Format::first_to: return setup.rules.first_to == 1 || leading_points >= setup.rules.first_to;
    case Format::cup: return setup.round + 1 >= setup.rules.cup_levels;
    case Format::rotation: return rotation_over(setup, leading_points);
  }
  return true;
}

}  // namespace stackrun::modes
