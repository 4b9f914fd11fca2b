#include "server/rooms/live_match.hpp"

#include "common/wire/convert.hpp"
#include "common/wire/protocol.hpp"
#include "common/wire/replica.hpp"

namespace stackrun::rooms {
namespace {

/// In a shared world, a quiet client still sends a mark every 20 ticks.
constexpr int input_timeout_ticks = 45;
/// A newcomer's own world starts this much later, so that they can see it first.
constexpr int newcomer_countdown_ticks = 90;
/// This bounds the wait for what no key causes, such as the results when time runs out.
constexpr int max_deferred_ticks = 3;
constexpr std::size_t recording_part_bytes = 64 * 1024;

}  // namespace

LiveMatch::LiveMatch(const modes::Setup& setup, const Start& start, Roster& roster)
    : clock_{-start.countdown_ticks},
      due_(clock_),
      shared_(setup.mode->clock == modes::Clock::room),
      number_(start.number),
      countdown_ticks_(start.countdown_ticks),
      match_(setup, start.seed),
      roster_(roster),
      broadcaster_(match_, start.level, roster),
      level_(start.level) {
  for (int seat = 0; seat < std::ssize(setup.seats); ++seat) open_seat(seat, *roster.member_in_seat(seat));
  const wire::SharedBytes shared_part = snapshot();
  for (Member& member : roster) send_snapshot(member, shared_part);
}

void LiveMatch::open_seat(int seat, const Member& member) {
  const modes::Mode& mode = *state().setup.mode;
  const InputQueue queue(mode.world_of(seat), mode.player_of(seat), mode.clock, now(), member.thin);
  const std::size_t seats = state().present.size();
  inputs_.resize(seats, queue);
  identities_.resize(seats);
  broadcast_places_.resize(seats);
  saved_scores_.resize(seats);
  saved_scores_[seat].reset();
  inputs_[seat] = queue;
  identities_[seat] = member.seats.front().in_match == seat ? member.profile_identity() : "";
}

bool LiveMatch::tick() {
  const bool can_wait = clock_ < due_;
  ++clock_;
  if (can_wait) return false;

  const int ticks = clock_ - now();
  while (now() < clock_ && !match_.finished()) play_tick();
  report_timing();
  if (!std::ranges::equal(state().standings, broadcast_places_, {}, &modes::Standing::place)) {
    broadcast_standings();
  }
  play_by(clock_ + broadcaster_.end_ticks(now(), ticks));
  resync_lagging_members();
  return true;
}

void LiveMatch::play_tick() {
  due_ = clock_ + max_deferred_ticks;
  if (countdown_ticks_ > 0) {
    --countdown_ticks_;
    due_ = clock_;
  } else {
    if (shared_) {
      step_shared_world();
    } else {
      for (int seat = 0; seat < std::ssize(inputs_); ++seat) step_own_world(seat);
    }
    match_.end_tick();
  }
  route_events();
}

void LiveMatch::step_shared_world() {
  if (!match_.in_play(0)) return;
  std::vector<int> mispredicted;
  for (int seat = 0; seat < std::ssize(inputs_); ++seat) {
    if (!state().present[seat]) continue;
    InputQueue& queue = inputs_[seat];
    const bool released =
        !queue.thin() && now() - queue.last_heard() >= input_timeout_ticks && queue.release_keys(match_);
    const InputQueue::Applied applied = queue.apply_due(match_);
    if (applied.input || released) broadcaster_.note_change(seat);
    if (applied.late || released) mispredicted.push_back(seat);
    play_by(queue.next_input().value_or(due_));
  }
  match_.step(0);
  for (const int seat : mispredicted) broadcaster_.flush_soon(seat);
}

void LiveMatch::step_own_world(int seat) {
  InputQueue& queue = inputs_[seat];
  const Tick furthest = now() + 1;
  const Tick played = queue.thin() ? furthest : std::min(queue.mark(), furthest);
  play_own_world(seat, played, std::max(played, furthest - wire::lag_allowance_ticks));
  queue.expire_offers(now(), match_.world(seat).tick());
  if (queue.mark() > furthest && match_.in_play(seat)) play_by(clock_);
}

/// From `played` on, the player's keys are up.
void LiveMatch::play_own_world(int seat, Tick played, Tick target) {
  InputQueue& queue = inputs_[seat];
  const modes::World& world = match_.world(seat);
  while (world.tick() < target && match_.in_play(seat)) {
    const bool released = world.tick() >= played && queue.release_keys(match_);
    queue.apply_due(match_);
    match_.step(seat);
    broadcaster_.note_change(seat);
    if (released) broadcaster_.flush_soon(seat);
  }
}

/// The world reaches the room's clock, so that of two who leave, the first is out first whatever their lag. A
/// run for a leaderboard goes on as far as its input, which may be a little ahead.
void LiveMatch::settle_own_world(int seat) {
  if (shared_ || countdown_ticks_ > 0) return;
  const InputQueue& queue = inputs_[seat];
  const Tick played = queue.thin() ? clock_ + 1 : queue.mark();
  play_own_world(seat, played, state().setup.mode->leaderboards ? std::max(played, clock_) : clock_);
}

void LiveMatch::settle() {
  for (int seat = 0; seat < std::ssize(inputs_); ++seat) settle_own_world(seat);
  if (countdown_ticks_ == 0) match_.judge();
}

void LiveMatch::route_events() {
  if (state().outbox.empty()) return;
  for (const auto& [world, event] : match_.take_events()) {
    if (!match_.in_play(world)) continue;
    if (shared_) {
      match_.apply(world, event);
      broadcaster_.note_change(std::nullopt);
      continue;
    }
    pb::ServerMessage message;
    message.mutable_offer()->set_seat(world);
    message.mutable_offer()->set_number(inputs_[world].offer(event, clock_, match_.world(world).tick()));
    *message.mutable_offer()->mutable_event() = wire::encode(event);
    broadcaster_.send_to_seat(world, message, true);
  }
}

void LiveMatch::report_timing() {
  for (int seat = 0; seat < std::ssize(inputs_); ++seat) {
    if (std::optional<pb::Timing> timing = inputs_[seat].take_timing(now())) {
      pb::ServerMessage message;
      *message.mutable_timing() = *std::move(timing);
      broadcaster_.send_to_seat(seat, message, false);
    }
  }
}

void LiveMatch::broadcast_standings() {
  pb::ServerMessage message;
  *message.mutable_standings() = wire::standings_of(state());
  broadcast_places_.assign(message.standings().places().begin(), message.standings().places().end());
  broadcaster_.broadcast(message);
}

void LiveMatch::resync_lagging_members() {
  for (Member& member : roster_) {
    if (member.lagging && member.peer && member.peer->drained()) send_snapshot(member);
  }
}

InputQueue* LiveMatch::inputs_of(const Member& member, std::uint32_t own_seat) {
  if (ended() || !member.in_match()) return nullptr;
  if (own_seat >= member.seats.size())
    throw wire::ProtocolError("Input came for a seat that is not the sender's.");
  const int seat = *member.seats[own_seat].in_match;
  return match_.in_play(state().setup.mode->world_of(seat)) ? &inputs_[seat] : nullptr;
}

void LiveMatch::receive(const Member& member, const pb::InputBatch& batch, net::Time time) {
  if (batch.match() != number_) return;
  InputQueue* queue = inputs_of(member, batch.own_seat());
  if (queue == nullptr) return;
  queue->receive(batch, clock_, time);
  play_by(shared_ ? queue->next_input().value_or(due_) : clock_);
}

void LiveMatch::receive(const Member& member, const pb::Press& press, net::Time time) {
  InputQueue* queue = inputs_of(member, press.own_seat());
  if (queue == nullptr || countdown_ticks_ > 0 || paused_) return;
  queue->receive(wire::decode(press.input()), clock_, time);
  play_by(clock_);
}

wire::SharedBytes LiveMatch::snapshot() {
  broadcaster_.publish();
  pb::ServerMessage message;
  pb::Snapshot& snapshot = *message.mutable_snapshot();
  snapshot = wire::snapshot_of(state());
  snapshot.set_match(number_);
  snapshot.set_tick(clock_.count);
  snapshot.set_paused(paused_);
  if (level_) snapshot.mutable_setup()->set_level_hash(level_->hash);
  return std::make_shared<std::string>(message.SerializeAsString());
}

void LiveMatch::send_snapshot(Member& member) {
  send_snapshot(member, snapshot());
  if (ended_ && member.peer) member.peer->send(ending_);
}

void LiveMatch::send_snapshot(Member& member, const wire::SharedBytes& shared_part) {
  if (!member.peer) return;
  pb::ServerMessage own_part;
  for (const MemberSeat& own : member.seats) {
    if (!own.in_match) continue;
    pb::Snapshot::OwnSeat& described = *own_part.mutable_snapshot()->add_own_seats();
    described.set_seat(*own.in_match);
    inputs_[*own.in_match].describe(described);
  }
  const std::uint64_t hash = level_ ? level_->hash : 0;
  const bool is_known = std::exchange(member.peer->snapshot_level_hash, hash) == hash && !member.thin;
  const wire::SharedBytes level = !level_ || is_known || member.house_bot ? nullptr : level_->bytes;
  std::string own = own_part.SerializeAsString();
  if (level) {
    own += wire::field_heading({pb::ServerMessage::kSnapshotFieldNumber, pb::Snapshot::kSetupFieldNumber,
                                pb::Setup::kLevelFieldNumber},
                               level->size());
  }
  member.peer->send_large(own, {level, shared_part});
  member.lagging = false;
}

void LiveMatch::send_keyframe(Member& member, std::uint32_t world) {
  if (world < state().worlds.size()) broadcaster_.send_keyframe(member, static_cast<int>(world));
}

void LiveMatch::join(Member& member) {
  // Until its snapshot, the newcomer could not follow what is broadcast here.
  const PeerPtr peer = std::exchange(member.peer, nullptr);
  const Tick start = std::max(Tick{}, clock_ + newcomer_countdown_ticks);
  for (MemberSeat& own : member.seats) {
    broadcaster_.publish();
    const int seat = match_.join(own.seat, start);
    own.in_match = seat;
    open_seat(seat, member);
    pb::ServerMessage message;
    message.mutable_seat_taken()->set_index(seat);
    *message.mutable_seat_taken()->mutable_seat() = wire::encode(state().setup.seats[seat]);
    message.mutable_seat_taken()->set_start(start.count);
    broadcaster_.broadcast(message);
    route_events();
  }
  broadcaster_.publish();
  member.peer = peer;
  play_by(clock_);
  send_snapshot(member);
}

void LiveMatch::leave(const Member& member) {
  if (ended() || !member.in_match()) return;
  for (const MemberSeat& own : member.seats) {
    settle_own_world(*own.in_match);
    had_input_ = had_input_ || (has_pressed(*own.in_match) && !member.house_bot);
    match_.leave(*own.in_match);
  }
  if (countdown_ticks_ == 0) match_.judge();
  route_events();
  broadcast_standings();
  play_by(clock_);
}

void LiveMatch::forget_input(const Member& member) {
  for (std::uint32_t own = 0; own < member.seats.size(); ++own) {
    if (InputQueue* queue = inputs_of(member, own)) queue->start_afresh(match_, clock_);
  }
}

void LiveMatch::set_paused(bool paused) {
  paused_ = paused;
  pb::ServerMessage message;
  message.set_paused(paused);
  roster_.send_to_all(message);
}

bool LiveMatch::has_unsaved_progress() const {
  if (broadcaster_.log().part_bytes() >= recording_part_bytes) return true;
  for (std::size_t seat = 0; state().setup.mode->leaderboards && seat < saved_scores_.size(); ++seat) {
    if (state().standings[seat].score != saved_scores_[seat] && !identities_[seat].empty()) return true;
  }
  return false;
}

bool LiveMatch::is_at_length_limit() const {
  return broadcaster_.log().full() || clock_.count >= wire::max_match_ticks;
}

PlayedMatch LiveMatch::describe() const {
  PlayedMatch played{.setup = state().setup,
                     .standings = state().standings,
                     .had_input = had_input_,
                     .ticks = state().now.count};
  const auto& leaderboards = state().setup.mode->leaderboards;
  for (int seat = 0; seat < std::ssize(identities_); ++seat) {
    const bool has_bound = leaderboards && leaderboards->is_too_fast != nullptr;
    played.seats.push_back({identities_[seat], has_bound && leaderboards->is_too_fast(match_.world(seat))});
  }
  for (const Member& member : roster_) {
    for (const MemberSeat& own : member.seats)
      played.had_input =
          played.had_input || (own.in_match && !member.house_bot && has_pressed(*own.in_match));
  }
  return played;
}

PlayedMatch LiveMatch::progress() {
  broadcaster_.publish();
  std::ranges::transform(state().standings, saved_scores_.begin(), &modes::Standing::score);
  PlayedMatch played = describe();
  played.running = true;
  played.replay = broadcaster_.log().take_part();
  return played;
}

PlayedMatch LiveMatch::end(const std::optional<pb::Results>& results) {
  broadcaster_.publish();
  for (Member& member : roster_) {
    if (member.lagging) send_snapshot(member);
  }
  ended_ = true;
  if (results) {
    *ending_.mutable_results() = *results;
    broadcaster_.broadcast(ending_);
  } else {
    ending_.mutable_stopped();
    roster_.send_to_all(ending_);
  }
  PlayedMatch played = describe();
  played.finished = results.has_value();
  played.hash = wire::hash_worlds(state().worlds);
  played.replay = broadcaster_.log().finish();
  return played;
}

}  // namespace stackrun::rooms
