#include "server/rooms/series.hpp"

#include <limits>
#include <map>

#include "common/modes/series.hpp"

namespace stackrun::rooms {
namespace {

/// Past this, those who have left with no points are forgotten, so that an endless series cannot grow.
constexpr std::size_t max_entrants = 256;

bool has_left(const Entrant& entrant) { return entrant.owner.member == MemberId::nobody; }

}  // namespace

void Series::begin_round() {
  for (Entrant& entrant : entrants) entrant.seat.reset();
}

void Series::seat(const SeatOwner& owner, const modes::Setup& setup, int seat) {
  for (Entrant& entrant : entrants) {
    if (entrant.seat == seat) entrant.seat.reset();
  }
  if (rounds_played == 0 || entrants.size() >= max_entrants) {
    std::erase_if(entrants, [](const Entrant& entrant) {
      return has_left(entrant) && !entrant.seat && entrant.points == 0 && !entrant.forfeited;
    });
  }

  auto own = std::ranges::find_if(entrants, [&](const Entrant& entrant) {
    return entrant.owner.member == owner.member && entrant.owner.index == owner.index;
  });
  if (own == entrants.end() && !owner.identity.empty()) {
    // One who still has a seat in this round left a result in it, which stays theirs.
    own = std::ranges::find_if(entrants, [&](const Entrant& entrant) {
      return has_left(entrant) && !entrant.seat && entrant.owner.identity == owner.identity &&
             entrant.owner.index == owner.index;
    });
  }
  Entrant& entrant = own == entrants.end() ? entrants.emplace_back() : *own;
  entrant.owner = owner;
  entrant.name = setup.seats[seat].name;
  entrant.team = setup.has_teams() ? std::optional(setup.seats[seat].team) : std::nullopt;
  entrant.seat = seat;
}

void Series::leave(MemberId member) {
  for (Entrant& entrant : entrants) {
    if (entrant.owner.member == member) entrant.owner.member = MemberId::nobody;
  }
}

void Series::score_round(const modes::MatchState& round) {
  int leading_points = 0;
  for (Entrant& entrant : entrants) {
    entrant.latest_place = entrant.seat ? round.standings[*entrant.seat].place : 0;
    if (!entrant.seat) continue;
    entrant.points += modes::series_points(round, *entrant.seat);
    leading_points = std::max(leading_points, entrant.points);
  }
  ++rounds_played;
  if (modes::series_over(round.setup, leading_points)) finish();
}

void Series::forfeit_leavers() {
  for (Entrant& entrant : entrants) entrant.forfeited = entrant.forfeited || has_left(entrant);
}

void Series::finish() {
  // Less is better. A team ranks as its best entrant does, and somebody with no team is a team of one.
  using Rank = std::tuple<bool, int, int>;
  const auto team_of = [&](int index) { return entrants[index].team.value_or(-1 - index); };
  std::map<int, Rank> teams;
  for (int index = 0; index < std::ssize(entrants); ++index) {
    const Entrant& entrant = entrants[index];
    const Rank own{entrant.forfeited, -entrant.points,
                   entrant.latest_place > 0 ? entrant.latest_place : std::numeric_limits<int>::max()};
    Rank& best = teams.try_emplace(team_of(index), own).first->second;
    best = std::min(best, own);
  }
  const bool has_no_result = rounds_played > 0 && std::ranges::all_of(entrants, [](const Entrant& entrant) {
                               return entrant.points == 0 && entrant.latest_place == 0 && !entrant.forfeited;
                             });
  for (int index = 0; index < std::ssize(entrants) && !has_no_result; ++index) {
    const Rank& own = teams[team_of(index)];
    entrants[index].place = 1 + static_cast<int>(std::ranges::count_if(
                                    teams, [&](const auto& team) { return team.second < own; }));
  }
  finished = true;
}

bool Series::includes(const SeatOwner& owner) const {
  return std::ranges::any_of(entrants, [&](const Entrant& entrant) {
    const bool has_returned =
        has_left(entrant) && !owner.identity.empty() && entrant.owner.identity == owner.identity;
    return entrant.owner.index == owner.index && (entrant.owner.member == owner.member || has_returned);
  });
}

int Series::points_of(MemberId member, int index) const {
  const auto own = std::ranges::find_if(entrants, [&](const Entrant& entrant) {
    return entrant.owner.member == member && entrant.owner.index == index;
  });
  return own == entrants.end() ? 0 : own->points;
}

bool Series::has_forfeited(const std::string& identity) const {
  return !identity.empty() && std::ranges::any_of(entrants, [&](const Entrant& entrant) {
    return entrant.forfeited && entrant.owner.identity == identity;
  });
}

}  // namespace stackrun::rooms
