#include "server/rooms/stage.hpp"

#include <set>

#include <fmt/format.h>

#include "common/modes/series.hpp"
#include "common/wire/convert.hpp"

namespace stackrun::rooms {
namespace {

constexpr int countdown_ticks = 3 * ticks_per_second;
/// Somebody alone restarts often, and has nobody to wait for.
constexpr int solo_countdown_ticks = ticks_per_second;
constexpr net::Time break_between_rounds = std::chrono::seconds(4);

}  // namespace

Stage::Stage(Roster& roster, const Services& services, std::function<net::Time()> phase, Terms terms)
    : roster_(roster), services_(services), phase_(std::move(phase)), terms_(terms) {}

std::string Stage::obstacle(const GameChoice& game) const {
  int seats = 0;
  std::set<int> teams;
  for (const Member& member : roster_) {
    if (!member.peer) continue;
    seats += static_cast<int>(member.seats.size());
    for (const MemberSeat& own : member.seats) teams.insert(own.seat.team);
  }
  if (const int missing = game.mode().min_players - seats; missing > 0) {
    return fmt::format("Waiting for {} more {}.", missing, missing == 1 ? "player" : "players");
  }
  const bool needs_rivals = game.mode().min_players > 1 && game.mode().form_teams == nullptr;
  if (game.teams() > 0 && needs_rivals && teams.size() < 2) return "Everybody is on the same team.";
  return {};
}

void Stage::start_series(const GameChoice& game, net::Time now) {
  stop();
  round_ = 0;
  for (Member& member : roster_) {
    for (MemberSeat& own : member.seats) own.series_points = 0;
  }
  start_round(game, now);
}

void Stage::start_round(const GameChoice& game, net::Time now) {
  next_round_at_ = net::never;
  modes::Setup setup = game.setup_for(round_);
  for (Member& member : roster_) {
    for (MemberSeat& own : member.seats) {
      own.in_match.reset();
      if (!member.peer) continue;
      own.in_match = static_cast<int>(setup.seats.size());
      modes::Seat& seat = setup.seats.emplace_back(own.seat);
      if (!setup.has_teams()) seat.team = *own.in_match;
    }
  }
  const LiveMatch::Start start{
      .number = ++matches_started_,
      .seed = services_.entropy(),
      .countdown_ticks = setup.seats.size() == 1 ? solo_countdown_ticks : countdown_ticks};
  match_ = std::make_unique<LiveMatch>(setup, start, roster_);
  clock_.start(now, phase_());
}

void Stage::stop() {
  next_round_at_ = net::never;
  if (in_match()) end_match(std::nullopt);
}

void Stage::set_paused(bool paused, net::Time now) {
  if (!in_match() || match_->paused() == paused) return;
  match_->set_paused(paused);
  clock_.start(now, phase_());
}

bool Stage::run(const GameChoice& game, net::Time now) {
  const bool was_in_series = in_series();
  if (now >= next_round_at_) obstacle(game).empty() ? start_round(game, now) : stop();
  while (ticking() && clock_.take(now)) {
    if (!match_->tick()) continue;
    const modes::MatchState& state = match_->state();
    if (state.finished) {
      finish_round(now);
    } else if (std::ranges::find(state.present, true) == state.present.end()) {
      stop();
    }
  }
  if (!receipts_.empty()) pass_on_receipts();
  return was_in_series && !in_series();
}

void Stage::finish_round(net::Time now) {
  const modes::MatchState& state = match_->state();
  pb::Results results = wire::results_of(state);
  int leading_points = 0;
  for (Member& member : roster_) {
    for (MemberSeat& own : member.seats) {
      if (!own.in_match) continue;
      own.series_points += modes::series_points(state, *own.in_match);
      results.mutable_rows(*own.in_match)->set_series_points(own.series_points);
      leading_points = std::max(leading_points, own.series_points);
    }
  }
  results.set_series_over(modes::series_over(state.setup, leading_points));
  if (!results.series_over()) {
    ++round_;
    next_round_at_ = now + break_between_rounds;
  }
  end_match(results);
  ++services_.metrics->matches_finished;
}

void Stage::end_match(const std::optional<pb::Results>& results) {
  PlayedMatch played = match_->end(results);
  played.ranked = terms_.ranked;
  played.unlisted = terms_.unlisted;
  receipts_.push_back(services_.storage->store(std::move(played)));
}

void Stage::pass_on_receipts() {
  while (!receipts_.empty() && is_ready(receipts_.front())) {
    pb::ServerMessage message;
    *message.mutable_receipt() = receipts_.front().get();
    receipts_.erase(receipts_.begin());
    // After a quick restart it would be taken for the new match's.
    if (!in_match() && receipts_.empty()) roster_.send_to_all(message);
  }
}

net::Time Stage::deadline(net::Time now) const {
  if (ticking()) return clock_.due();
  return receipts_.empty() ? next_round_at_ : now + future_poll_time;
}

}  // namespace stackrun::rooms
