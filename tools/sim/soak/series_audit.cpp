#include "tools/sim/soak/series_audit.hpp"

#include <fmt/format.h>

#include "common/wire/convert.hpp"

namespace stackrun::sim {
namespace {

/// People's names are one word, to which a room adds a number for a second connection.
std::string person_of(const std::string& name) { return name.substr(0, name.find(' ')); }

int first_to_of(const modes::Mode& mode, const pb::Rules& rules) {
  return mode.format == modes::Format::first_to ? wire::decode(rules).first_to : 1;
}

/// For a cup of one level.
void check_cup_points(const pb::Results& results, const std::string& code) {
  for (const pb::Results::Row& row : results.rows()) {
    const auto disagrees = [&](const pb::Results::Row& rival) {
      return rival.has_score() && row.has_score() && row.score() < rival.score() &&
             row.series_points() <= rival.series_points();
    };
    if (row.has_score() != (row.series_points() > 0) || std::ranges::any_of(results.rows(), disagrees))
      throw InvariantViolation(fmt::format("room {}'s cup points do not follow from its times", code));
  }
}

}  // namespace

void SeriesAudit::note(const ConnectionView& from, const pb::ClientMessage& message, net::Time /*now*/) {
  if (!message.has_enter() || !from.code.empty()) return;
  asking_for_quick_play_.erase(from.identity);
  if (message.enter().has_quick_play_mode()) asking_for_quick_play_.insert(from.identity);
}

void SeriesAudit::note(const ConnectionView& to, const pb::ServerMessage& message, net::Time /*now*/) {
  if (to.code.empty()) return;
  if (message.has_room()) note_state(to, rooms_[to.code]);
  if (message.has_snapshot()) note_round(to, rooms_[to.code]);
  if (message.has_results() && to.match) note_results(to, message.results(), rooms_[to.code]);
}

void SeriesAudit::note_round(const ConnectionView& to, Room& room) {
  const ConnectionView::Match& match = *to.match;
  if (const std::uint32_t first = match.number - match.setup.round(); first > room.first_match) {
    room = {.first_match = first, .scored_match = first - 1, .is_whole = true, .visitors = room.visitors};
    for (const pb::Seat& seat : match.setup.seats()) room.entrants.insert(person_of(seat.name()));
  }
  // Whoever resumes may be sent a match that has long ended.
  if (match.number < room.first_match) return;
  room.is_whole = room.is_whole && match.number <= room.scored_match + 1;
  if (!room.is_whole || match.mode->join_in_progress) return;
  for (const pb::Seat& seat : match.setup.seats()) {
    if (room.entrants.contains(person_of(seat.name()))) continue;
    throw InvariantViolation(
        fmt::format("{} was put into round {} of room {}", seat.name(), match.setup.round() + 1, to.code));
  }
}

void SeriesAudit::note_results(const ConnectionView& to, const pb::Results& results, Room& room) {
  const ConnectionView::Match& match = *to.match;
  if (!room.is_whole || match.number != room.scored_match + 1) return;
  room.scored_match = match.number;
  if (match.mode->format == modes::Format::cup) return check_cup_points(results, to.code);
  const bool has_winner = std::ranges::count(results.rows(), 1U, &pb::Results::Row::place) == 1;
  int most_points = 0;
  for (int seat = 0; seat < results.rows_size(); ++seat) {
    const pb::Results::Row& row = results.rows(seat);
    const pb::Seat& taken = match.setup.seats(seat);
    int& points = room.points[taken.bot() ? taken.name() : person_of(taken.name())];
    const int won = has_winner && row.place() == 1 ? 1 : 0;
    points += won;
    tally().series_points += won;
    most_points = std::max(most_points, points);
    if (std::cmp_equal(row.series_points(), points)) continue;
    throw InvariantViolation(fmt::format("{} has won {} rounds in room {}, but has {} points", taken.name(),
                                         points, to.code, row.series_points()));
  }
  const int first_to = first_to_of(*match.mode, match.setup.rules());
  const bool rivals_left = std::ranges::count(results.rows(), false, &pb::Results::Row::forfeited) <= 1;
  if (!to.room.ranked() &&
      results.series_over() != (first_to == 1 || most_points >= first_to || rivals_left)) {
    throw InvariantViolation(fmt::format("room {}'s first to {} is {} at {}", to.code, first_to,
                                         results.series_over() ? "over" : "not over", most_points));
  }
}

void SeriesAudit::note_state(const ConnectionView& to, Room& room) {
  const bool is_newcomer = room.visitors.insert(to.identity).second;
  const bool by_quick_play = asking_for_quick_play_.erase(to.identity) > 0;
  const pb::Configure& game = to.room.game();
  if (!to.room.playing() || first_to_of(wire::decode_mode(game.mode()), game.rules()) == 1) return;
  if (is_newcomer && by_quick_play)
    throw InvariantViolation(fmt::format("quick play put {} into room {}'s series", to.identity, to.code));

  // Only in a round that it plays is a connection sure to have been sent all that the state counts.
  if (!room.is_whole || !to.match || !to.match->seat || to.match->number != room.scored_match + 1) return;
  const pb::Member& own = *find_member(to.room, to.member);
  if (std::cmp_equal(own.series_points(0), room.points[person_of(own.name())])) return;
  throw InvariantViolation(fmt::format("{} has won {} rounds in room {}, but is shown with {}", own.name(),
                                       room.points[person_of(own.name())], to.code, own.series_points(0)));
}

}  // namespace stackrun::sim
