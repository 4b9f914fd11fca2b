#include "client/screens/match/outcome.hpp"

#include <numeric>

#include <fmt/format.h>

#include "client/games/game_traits.hpp"

namespace stackrun::screens {
namespace {

std::string solo_headline(const wire::Replica& match) {
  const modes::Mode& mode = *match.setup.mode;
  if (mode.metric == modes::Metric::time_ticks)
    return match.standings.front().score ? "Finished" : "Did not finish";
  const auto goal_headline = games::traits_of(mode).goal_headline;
  const std::string_view reached = goal_headline != nullptr ? goal_headline(match.worlds.front()) : "";
  return std::string(reached.empty() ? "Game over" : reached);
}

}  // namespace

MatchOutcome::MatchOutcome(wire::Replica final_state, pb::Results server_results,
                           std::vector<int> local_seats)
    : match(std::move(final_state)),
      results(std::move(server_results)),
      own_seats(std::move(local_seats)),
      order(match.standings.size()) {
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int seat) {
    return std::pair(is_series() ? -series_rank(seat) : 0, match.standings[seat].place);
  });
}

std::uint32_t MatchOutcome::series_points(int seat) const {
  return seat < results.rows_size() ? results.rows(seat).series_points() : 0;
}

std::int64_t MatchOutcome::series_rank(int seat) const {
  return seat < results.rows_size() && results.rows(seat).forfeited() ? -1
                                                                      : std::int64_t{series_points(seat)};
}

std::vector<int> MatchOutcome::winners(bool of_series) const {
  std::vector<int> seats = order;
  std::erase_if(seats, [&](int seat) {
    return of_series ? series_rank(seat) < series_rank(order.front()) : match.standings[seat].place != 1;
  });
  return seats;
}

std::string MatchOutcome::names(const std::vector<int>& seats, std::string_view between) const {
  std::string text;
  for (const int seat : seats) text.append(text.empty() ? "" : between).append(match.setup.seats[seat].name);
  return text;
}

std::string MatchOutcome::series_score() const {
  std::string text;
  for (const int seat : order)
    text +=
        fmt::format("{}{} {}", text.empty() ? "" : ", ", match.setup.seats[seat].name, series_points(seat));
  return text;
}

std::string MatchOutcome::headline() const {
  if (order.size() == 1) return solo_headline(match);
  const bool of_series = is_series() && results.series_over();
  if (match.standings.front().place == 0 && !(of_series && series_points(order.front()) > 0))
    return "Nobody finished";
  const std::vector<int> seats = winners(of_series);
  const auto team_of = [&](int seat) { return match.setup.seats[seat].team; };
  const auto in_first_team = [&](int seat) { return team_of(seat) == team_of(seats.front()); };
  if (seats.empty() || !std::ranges::all_of(seats, in_first_team)) return "Draw";
  // A lone team in Climb has nobody to beat.
  if (seats.size() == order.size()) return results.series_over() ? "Game over" : "Round over";
  const std::string_view what = results.series_over() ? "" : " the round";
  if (!own_seats.empty() && std::ranges::all_of(own_seats, in_first_team))
    return fmt::format("You win{}!", what);
  if (seats.size() == 1) return fmt::format("{} wins{}", names(seats, ""), what);
  return fmt::format("Team {} wins{}", team_of(seats.front()) + 1, what);
}

MatchOutcome::Line MatchOutcome::receipt_line(const std::optional<pb::Receipt>& receipt, bool solo) const {
  namespace palette = views::palette;
  if (!receipt) return {"Saving…"};
  if (!receipt->failure().empty()) return {"Not saved. " + receipt->failure(), palette::danger.lighter(0.3F)};
  const auto is_own = [&](std::uint32_t seat) {
    return std::ranges::count(own_seats, static_cast<int>(seat)) > 0;
  };
  for (const pb::Receipt::RatingChange& change : receipt->rating_changes()) {
    if (!is_own(change.seat())) continue;
    return {fmt::format("Saved. Your rating is {} ({:+}).", change.after(),
                        std::int64_t{change.after()} - change.before()),
            palette::gold};
  }
  for (const pb::Receipt::NewBest& best : receipt->new_bests()) {
    if (!is_own(best.seat())) continue;
    const std::string rank =
        best.rank() == 0 || solo ? "" : fmt::format(" Number {} on this server.", best.rank());
    return {"Saved. A new personal best!" + rank, palette::gold};
  }
  if (!receipt->note().empty()) return {receipt->note()};
  return {receipt->replay_id() != 0 ? "Saved." : "Not kept."};
}

}  // namespace stackrun::screens
