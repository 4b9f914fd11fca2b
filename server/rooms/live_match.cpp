#include "server/rooms/live_match.hpp"

#include "common/wire/convert.hpp"
#include "common/wire/protocol.hpp"
#include "common/wire/replica.hpp"

namespace stackrun::rooms {
namespace {

/// In a shared world, a quiet client still sends a mark every 20 ticks.
constexpr int silence_ticks = 45;
/// A newcomer's own world starts this much later, so that they can see it first.
constexpr int newcomer_countdown_ticks = 90;
/// This bounds the wait for what no key causes, such as the results when time runs out.
constexpr int max_put_off_ticks = 3;

}  // namespace

LiveMatch::LiveMatch(const modes::Setup& setup, const Start& start, Roster& roster)
    : clock_{-start.countdown_ticks},
      due_(clock_),
      shared_(setup.mode->clock == modes::Clock::room),
      number_(start.number),
      countdown_ticks_(start.countdown_ticks),
      match_(setup, start.seed),
      roster_(roster),
      broadcaster_(match_, roster) {
  for (int seat = 0; seat < std::ssize(setup.seats); ++seat) open_seat(seat, *roster.holder_of(seat));
  pb::ServerMessage shared_part = snapshot();
  for (Member& member : roster) send_snapshot(member, shared_part);
}

void LiveMatch::open_seat(int seat, const Member& member) {
  const modes::Mode& mode = *state().setup.mode;
  const InputQueue feed(mode.world_of(seat), mode.player_of(seat), mode.clock, now(), member.thin);
  const std::size_t seats = state().present.size();
  feeds_.resize(seats, feed);
  identities_.resize(seats);
  announced_places_.resize(seats);
  feeds_[seat] = feed;
  const bool is_own_play = !member.bot && !member.thin && member.seats.front().in_match == seat;
  identities_[seat] = is_own_play ? member.identity : "";
}

bool LiveMatch::tick() {
  const bool can_wait = clock_ < due_;
  ++clock_;
  if (can_wait) return false;

  const int ticks = clock_ - now();
  while (now() < clock_ && !match_.finished()) play_tick();
  report_timing();
  if (!std::ranges::equal(state().standings, announced_places_, {}, &modes::Standing::place)) {
    announce_standings();
  }
  play_by(clock_ + broadcaster_.end_ticks(now(), ticks));
  catch_up_laggards();
  return true;
}

void LiveMatch::play_tick() {
  due_ = clock_ + max_put_off_ticks;
  if (countdown_ticks_ > 0) {
    --countdown_ticks_;
    due_ = clock_;
  } else {
    if (shared_) {
      step_shared_world();
    } else {
      for (int seat = 0; seat < std::ssize(feeds_); ++seat) step_own_world(seat);
    }
    match_.end_tick();
  }
  route_events();
}

void LiveMatch::step_shared_world() {
  if (!match_.in_play(0)) return;
  std::vector<int> surprised;
  for (int seat = 0; seat < std::ssize(feeds_); ++seat) {
    if (!state().present[seat]) continue;
    InputQueue& feed = feeds_[seat];
    const bool silenced = !feed.thin() && now() - feed.last_heard() >= silence_ticks && feed.silence(match_);
    const InputQueue::Fed fed = feed.feed(match_);
    if (fed.input || silenced) broadcaster_.note_news(seat);
    if (fed.late || silenced) surprised.push_back(seat);
    play_by(feed.next_input().value_or(due_));
  }
  match_.step(0);
  for (const int seat : surprised) broadcaster_.hurry(seat);
}

void LiveMatch::step_own_world(int seat) {
  InputQueue& feed = feeds_[seat];
  const modes::World& world = match_.world(seat);
  const Tick furthest = now() + 1;
  const Tick played = feed.thin() ? furthest : std::min(feed.mark(), furthest);
  const Tick target = std::max(played, furthest - wire::lag_allowance_ticks);
  while (world.tick() < target && match_.in_play(seat)) {
    const bool silenced = world.tick() >= played && feed.silence(match_);
    feed.feed(match_);
    match_.step(seat);
    broadcaster_.note_news(seat);
    if (silenced) broadcaster_.hurry(seat);
  }
  if (feed.mark() > furthest && match_.in_play(seat)) play_by(clock_);
}

void LiveMatch::route_events() {
  if (state().outbox.empty()) return;
  for (const auto& [world, event] : match_.take_events()) {
    if (!match_.in_play(world)) continue;
    if (shared_) {
      match_.apply(world, event);
      broadcaster_.note_news(std::nullopt);
      continue;
    }
    pb::ServerMessage message;
    message.mutable_offer()->set_seat(world);
    message.mutable_offer()->set_number(feeds_[world].offer(event, clock_));
    *message.mutable_offer()->mutable_event() = wire::encode(event);
    broadcaster_.tell(world, message, true);
  }
}

void LiveMatch::report_timing() {
  for (int seat = 0; seat < std::ssize(feeds_); ++seat) {
    if (std::optional<pb::Timing> timing = feeds_[seat].take_timing(now())) {
      pb::ServerMessage message;
      *message.mutable_timing() = *std::move(timing);
      broadcaster_.tell(seat, message, false);
    }
  }
}

void LiveMatch::announce_standings() {
  pb::ServerMessage message;
  *message.mutable_standings() = wire::standings_of(state());
  announced_places_.assign(message.standings().places().begin(), message.standings().places().end());
  broadcaster_.announce(message);
}

void LiveMatch::catch_up_laggards() {
  for (Member& member : roster_) {
    if (member.lagging && member.peer && member.peer->drained()) send_snapshot(member);
  }
}

InputQueue* LiveMatch::feed_of(const Member& member, std::uint32_t own_seat) {
  if (ended() || !member.in_match()) return nullptr;
  if (own_seat >= member.seats.size())
    throw wire::ProtocolError("Input came for a seat that is not the sender's.");
  const int seat = *member.seats[own_seat].in_match;
  return match_.in_play(state().setup.mode->world_of(seat)) ? &feeds_[seat] : nullptr;
}

void LiveMatch::receive(const Member& member, const pb::InputBatch& batch, net::Time time) {
  if (batch.match() != number_) return;
  InputQueue* feed = feed_of(member, batch.own_seat());
  if (feed == nullptr) return;
  feed->receive(batch, clock_, time);
  play_by(shared_ ? feed->next_input().value_or(due_) : clock_);
}

void LiveMatch::receive(const Member& member, const pb::Press& press, net::Time time) {
  InputQueue* feed = feed_of(member, press.own_seat());
  if (feed == nullptr || countdown_ticks_ > 0 || paused_) return;
  feed->receive(wire::decode(press.input()), clock_, time);
  play_by(clock_);
}

pb::ServerMessage LiveMatch::snapshot() {
  broadcaster_.publish();
  pb::ServerMessage message;
  pb::Snapshot& snapshot = *message.mutable_snapshot();
  snapshot = wire::snapshot_of(state());
  snapshot.set_match(number_);
  snapshot.set_tick(clock_.count);
  snapshot.set_paused(paused_);
  return message;
}

void LiveMatch::send_snapshot(Member& member) {
  pb::ServerMessage shared_part = snapshot();
  send_snapshot(member, shared_part);
  if (ended_ && member.peer) member.peer->send(ending_);
}

void LiveMatch::send_snapshot(Member& member, pb::ServerMessage& shared_part) {
  if (!member.peer) return;
  pb::Snapshot& snapshot = *shared_part.mutable_snapshot();
  snapshot.clear_own_seats();
  for (const MemberSeat& own : member.seats) {
    if (!own.in_match) continue;
    pb::Snapshot::OwnSeat& described = *snapshot.add_own_seats();
    described.set_seat(*own.in_match);
    feeds_[*own.in_match].describe(described);
  }
  member.peer->send_large(shared_part);
  member.lagging = false;
}

void LiveMatch::send_keyframe(Member& member, std::uint32_t world) {
  if (world < state().worlds.size()) broadcaster_.send_keyframe(member, static_cast<int>(world));
}

void LiveMatch::join(Member& member) {
  // Until its snapshot, the newcomer could not follow what is announced here.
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
    broadcaster_.announce(message);
    route_events();
  }
  broadcaster_.publish();
  member.peer = peer;
  play_by(clock_);
  send_snapshot(member);
}

void LiveMatch::leave(const Member& member) {
  if (ended() || !member.in_match()) return;
  for (const MemberSeat& own : member.seats) match_.leave(*own.in_match);
  route_events();
  announce_standings();
  play_by(clock_);
}

void LiveMatch::set_paused(bool paused) {
  paused_ = paused;
  pb::ServerMessage message;
  message.set_paused(paused);
  roster_.send_to_all(message);
}

PlayedMatch LiveMatch::end(const std::optional<pb::Results>& results) {
  broadcaster_.publish();
  for (Member& member : roster_) {
    if (member.lagging) send_snapshot(member);
  }
  ended_ = true;
  if (results) {
    *ending_.mutable_results() = *results;
    broadcaster_.announce(ending_);
  } else {
    ending_.mutable_stopped();
    roster_.send_to_all(ending_);
  }
  return {.setup = state().setup,
          .standings = state().standings,
          .identities = identities_,
          .finished = results.has_value(),
          .ticks = state().now.count,
          .hash = wire::hash_worlds(state().worlds),
          .replay = broadcaster_.finish_replay()};
}

void LiveMatch::trace(Footprint& footprint) const {
  footprint.add(*this);
  footprint.add_contents(feeds_, announced_places_);
  for (const InputQueue& feed : feeds_) feed.trace(footprint);
  match_.trace(footprint);
  broadcaster_.trace(footprint);
}

}  // namespace stackrun::rooms
