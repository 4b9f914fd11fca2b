#include "server/rooms/series_runner.hpp"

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

SeatOwner owner_of(const Member& member, int index) { return {member.id, member.profile_identity(), index}; }

}  // namespace

SeriesRunner::SeriesRunner(Roster& roster, const RoomSpec& spec, const Services& services,
                           std::function<net::Time()> phase)
    : roster_(roster), spec_(spec), services_(services), phase_(std::move(phase)) {}

std::string SeriesRunner::obstacle() const {
  const modes::Mode& mode = spec_.game.mode();
  int seats = 0;
  std::set<int> teams;
  for (const Member& member : roster_) {
    if (!plays(member)) continue;
    seats += static_cast<int>(member.seats.size());
    for (const MemberSeat& own : member.seats) teams.insert(own.seat.team);
  }
  if (const int missing = mode.min_players - seats; missing > 0) {
    return fmt::format("Waiting for {} more {}.", missing, missing == 1 ? "player" : "players");
  }
  const bool needs_rivals = mode.min_players > 1 && mode.form_teams == nullptr;
  if (spec_.game.teams() > 0 && needs_rivals && teams.size() < 2) return "Everybody is on the same team.";
  return {};
}

/// Somebody who comes during a series waits for its end, unless its mode lets players join in play.
bool SeriesRunner::plays(const Member& member) const {
  return member.peer &&
         (!in_series() || series_.mode->join_in_progress || series_.includes(owner_of(member, 0)));
}

bool SeriesRunner::has_rounds() const {
  return in_series() && (series_.rounds_played > 0 || !modes::series_over(match_->state().setup, 1));
}

void SeriesRunner::start(net::Time now) {
  stop();
  series_ = {.id = services_.storage->new_series_id(),
             .mode = &spec_.game.mode(),
             .rated = spec_.rated,
             .private_history = spec_.private_history};
  forfeit_no_shows();
  if (obstacle().empty()) return start_round(now);

  for (const Member& member : roster_) {
    for (int index = 0; member.peer && index < std::ssize(member.seats); ++index) {
      const modes::Seat& seat = member.seats[index].seat;
      series_.entrants.push_back({.owner = owner_of(member, index),
                                  .name = seat.name,
                                  .team = spec_.game.teams() > 0 ? std::optional(seat.team) : std::nullopt});
    }
  }
  series_.finish();
  end_series();
}

void SeriesRunner::forfeit_no_shows() {
  for (const ReservedSeat& reserved : spec_.reserved_seats) {
    if (roster_.is_seated(reserved.identity)) continue;
    const SeatOwner owner{.identity = reserved.identity};
    series_.entrants.push_back({.owner = owner, .name = reserved.name, .forfeited = true});
  }
}

void SeriesRunner::start_round(net::Time now) {
  sent_receipt_.reset();
  const wire::EncodedLevelPtr level = spec_.game.level_for(series_.rounds_played);
  modes::Setup setup = spec_.game.setup_for(series_.rounds_played, level);
  for (Member& member : roster_) {
    for (MemberSeat& own : member.seats) {
      own.in_match.reset();
      if (!plays(member)) continue;
      own.in_match = static_cast<int>(setup.seats.size());
      modes::Seat& seat = setup.seats.emplace_back(own.seat);
      if (!setup.has_teams()) seat.team = *own.in_match;
    }
  }
  const LiveMatch::Start start{
      .number = ++matches_started_,
      .seed = services_.entropy(),
      .countdown_ticks = setup.seats.size() == 1 ? solo_countdown_ticks : countdown_ticks,
      .level = level};
  next_round_at_ = net::never;
  payer_ = roster_.main_share();
  match_ = std::make_unique<LiveMatch>(setup, start, roster_);
  clock_.start(now, phase_());
  series_.begin_round();
  for (const Member& member : roster_) note_seats(member);
}

void SeriesRunner::note_seats(const Member& member) {
  for (int index = 0; member.in_match() && index < std::ssize(member.seats); ++index) {
    series_.seat(owner_of(member, index), match_->state().setup, *member.seats[index].in_match);
  }
}

void SeriesRunner::join(Member& member) {
  match_->join(member);
  note_seats(member);
}

void SeriesRunner::leave(const Member& member) {
  if (in_match()) {
    match_->leave(member);
    note_presses();
    if (!match_->state().finished) store_progress();
  }
  if (!in_series()) return;
  series_.leave(member.id);
  if (!in_match() && spec_.leaver_forfeits == Forfeit::series) series_.forfeit_leavers();
}

void SeriesRunner::stop() {
  if (!in_series()) return;
  if (in_match()) {
    match_->settle();
    match_->state().finished ? finish_round() : store_match(std::nullopt);
  }
  if (!series_.finished) end_series();
}

void SeriesRunner::set_paused(bool paused, net::Time now) {
  if (!in_match() || match_->paused() == paused) return;
  match_->set_paused(paused);
  clock_.start(now, phase_());
}

bool SeriesRunner::run(net::Time now) {
  bool changed = false;
  if (next_round_at_ != net::never && !awaits_resume()) {
    const bool playable = obstacle().empty();
    // A forfeit counts at once, so that the winner need not stay for the rest of the break.
    changed = now >= next_round_at_ || (!playable && spec_.leaver_forfeits == Forfeit::series);
    if (changed) playable ? start_round(now) : end_for_lack_of_players();
  }
  while (ticking() && clock_.take(now)) {
    if (!match_->tick()) continue;
    after_tick(now);
    changed = changed || !in_match();
  }
  if (!receipts_.empty()) send_receipts();
  return changed;
}

void SeriesRunner::after_tick(net::Time now) {
  const modes::MatchState& state = match_->state();
  if (state.finished) {
    finish_round();
    if (!series_.finished) next_round_at_ = now + break_between_rounds;
  } else if (std::ranges::find(state.present, true) == state.present.end()) {
    stop();
  } else if (match_->is_at_length_limit()) {
    stop();
    roster_.announce("The match has ended, because its replay can hold no more.");
  } else {
    store_progress();
  }
}

void SeriesRunner::note_presses() {
  for (Entrant& entrant : series_.entrants)
    entrant.played = entrant.played || (entrant.seat && match_->has_pressed(*entrant.seat));
}

/// Its receipt is not sent: the last one of the match says what was saved.
void SeriesRunner::store_progress() {
  if (!match_->has_unsaved_progress()) return;
  PlayedMatch played = match_->progress();
  played.series = series_;
  played.payer = payer_;
  services_.storage->store(std::move(played));
}

/// A series that cannot go on without somebody whose seat is held waits until they resume or lose the seat.
bool SeriesRunner::awaits_resume() const {
  const auto is_held = [](const Member& member) { return !member.peer && !member.seats.empty(); };
  return std::any_of(roster_.begin(), roster_.end(), is_held) && !obstacle().empty();
}

void SeriesRunner::finish_round() {
  series_.score_round(match_->state());
  // A round that decides the series stands, even if somebody left during it.
  const bool cannot_go_on = !obstacle().empty() && !awaits_resume();
  if (!series_.finished && (cannot_go_on || spec_.leaver_forfeits == Forfeit::series)) {
    series_.forfeit_leavers();
    if (cannot_go_on) series_.finish();
  }

  pb::Results results = wire::results_of(match_->state());
  for (const Entrant& entrant : series_.entrants) {
    if (!entrant.seat) continue;
    results.mutable_rows(*entrant.seat)->set_series_points(entrant.points);
    results.mutable_rows(*entrant.seat)->set_forfeited(entrant.forfeited);
  }
  results.set_series_over(series_.finished);
  store_match(results);
  ++services_.metrics->matches_finished;
  if (series_.finished) end_series();
}

void SeriesRunner::store_match(const std::optional<pb::Results>& results) {
  note_presses();
  PlayedMatch played = match_->end(results);
  played.series = series_;
  played.payer = std::exchange(payer_, nullptr);
  receipts_.push_back(services_.storage->store(std::move(played)));
}

void SeriesRunner::end_for_lack_of_players() {
  series_.forfeit_leavers();
  series_.finish();
  receipts_.push_back(services_.storage->store_forfeit(series_));
  const auto winner = std::ranges::find(series_.entrants, 1, &Entrant::place);
  if (winner != series_.entrants.end())
    roster_.announce(winner->name + " wins the series, because too few players are left.");
  end_series();
}

void SeriesRunner::end_series() {
  next_round_at_ = net::never;
  if (spec_.on_outcome) spec_.on_outcome(series_);
}

void SeriesRunner::send_receipts() {
  while (!receipts_.empty() && is_ready(receipts_.front())) {
    pb::ServerMessage message;
    *message.mutable_receipt() = receipts_.front().get();
    receipts_.erase(receipts_.begin());
    // After a quick restart it would be taken for the new match's.
    if (!in_match() && receipts_.empty()) roster_.send_to_all(sent_receipt_.emplace(std::move(message)));
  }
}

void SeriesRunner::resend_receipt(Peer& peer) const {
  if (sent_receipt_) peer.send(*sent_receipt_);
}

net::Time SeriesRunner::deadline(net::Time now) const {
  if (ticking()) return clock_.due();
  if (!receipts_.empty()) return now + future_poll_interval;
  return next_round_at_ > now ? next_round_at_ : net::never;
}

}  // namespace stackrun::rooms
