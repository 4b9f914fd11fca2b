#include "common/modes/ranking.hpp"

#include <algorithm>
#include <map>

namespace stackrun::modes {

void finish_by_sort_key(MatchState& state, std::span<const std::int64_t> sort_key) {
  const std::vector<Seat>& seats = state.setup.seats;
  std::map<int, std::int64_t> teams;
  for (std::size_t seat = 0; seat < seats.size(); ++seat) {
    std::int64_t& best = teams.try_emplace(seats[seat].team, sort_key[seat]).first->second;
    best = std::max(best, sort_key[seat]);
  }
  const bool nobody_finished =
      state.setup.mode->metric == Metric::time_ticks &&
      std::ranges::none_of(state.standings, [](const Standing& each) { return each.score.has_value(); });
  for (std::size_t seat = 0; seat < seats.size(); ++seat) {
    const std::int64_t own = teams[seats[seat].team];
    const auto ahead = std::ranges::count_if(teams, [&](const auto& team) { return team.second > own; });
    state.standings[seat].place = nobody_finished ? 0 : 1 + static_cast<int>(ahead);
  }
  state.finished = true;
}

}  // namespace stackrun::modes
