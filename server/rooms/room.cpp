#include "server/rooms/room.hpp"

namespace stackrun::rooms {
namespace {

using namespace std::chrono_literals;

/// One run in this many is timed, and charged for them all. It is prime, so that it keeps in step with no
/// batch.
constexpr unsigned timed_run_interval = 17;
/// A longer one is more likely the system's doing than the room's.
constexpr net::Time longest_timed_run = 2ms;
constexpr int costly_ticks_to_stop = 3;
/// Ending a match on a large level takes a millisecond or two, so an address's rooms stop one by one: each
/// with one chance in this many at each timed run.
constexpr unsigned stop_odds = 6;

}  // namespace

Room::Room(std::string code, RoomSpec spec, const Services& services, RoomOwner& owner, net::Time now)
    : runs_(hash_bytes(code) % timed_run_interval),
      runner_(roster_, spec_, services, [&owner] { return owner.next_phase(); }),
      code_(std::move(code)),
      spec_(std::move(spec)),
      services_(services),
      owner_(owner),
      first_game_(spec_.game),
      opened_at_(now) {}

Room::~Room() {
  if (has_held_seats_) services_.held_seats->publish(code_, {});
}

net::Time Room::run(net::Time now) {
  const net::Time tick_due = ticking() ? runner_.deadline(now) : net::never;
  if (roster_.pending_work.take(now)) {
    for (Member& member : roster_) serve(member, now);
  }
  if (state_changed_) release_removed();
  if (!runner_.in_series()) start_if_due(now);
  run_series(now);
  const net::Time closes_at = roster_.has_clients() ? net::never : close_if_empty(now);
  if (state_changed_) publish_held_seats();
  if (state_changed_ && now >= next_state_at_) publish_state(now);

  if (std::exchange(roster_.pending_work.wants_flush, false)) {
    flush_players(now);
    if (tick_due != net::never) services_.metrics->count_lateness(services_.clock() - tick_due);
  }
  if (ticking()) return runner_.deadline(now);
  return std::min({runner_.deadline(now), state_changed_ ? next_state_at_ : net::never,
                   roster_.pending_work.next_check, no_show_deadline(), start_by_, closes_at});
}

void Room::run_series(net::Time now) {
  const bool timed = ticking() && ++runs_ % timed_run_interval == 0;
  const net::Time start = timed ? services_.clock() : net::Time{};
  if (runner_.run(now)) state_changed_ = true;
  if (timed) charge_tick(now, std::min(services_.clock() - start, longest_timed_run));
  // What follows a series' end is due at once, and not at the next message.
  if (was_in_series_ && !runner_.in_series()) start_if_due(now);
}

/// A match is stopped only if it is what keeps its players' addresses far over their shares.
void Room::charge_tick(net::Time now, net::Time spent) {
  roster_.charge_cpu(now, spent * timed_run_interval);
  costly_ticks_ =
      spent * ticks_per_second > Share::cpu_per_place() * roster_.clients() ? costly_ticks_ + 1 : 0;
  const auto can_pay = [&](const Member& member) {
    return !member.house_bot && member.share->cpu(now) < Usage::critical;
  };
  if (costly_ticks_ < costly_ticks_to_stop || std::any_of(roster_.begin(), roster_.end(), can_pay)) return;
  if (services_.entropy() % stop_odds != 0) return;
  stop_series("The match was stopped, because your address is far over its share of this server.");
}

/// For a room with no client in it. Gives the time at which it will close.
net::Time Room::close_if_empty(net::Time now) {
  if (!empty_since_) {
    empty_since_ = now;
    runner_.stop();
    spec_.game = first_game_;
    kicked_.clear();
    start_held_ = false;
    state_changed_ = true;
  }
  if (roster_.size() > 0) remove_all("Everybody has left the room.");

  const bool can_play = !draining_ && !(spec_.single_series && runner_.has_started());
  // Until then, those whom it was opened for may still come.
  const bool awaits_players = no_show_deadline() != net::never;
  const net::Time closes_at = awaits_players ? net::never
                              : can_play     ? *empty_since_ + spec_.empty_timeout
                                             : now;
  closed_ = closed_ || now >= closes_at;
  return closes_at;
}

/// In play, what is not urgent waits this long to share a packet.
net::Time Room::max_send_delay(int ticks) const { return TickClock::tick_time * (ticking() ? ticks : 0); }

void Room::flush_players(net::Time now) {
  const net::Time max_delay = max_send_delay(heartbeat_ticks);
  for (Member& member : roster_) {
    if (!member.in_match()) needs_spectator_flush_ = true;
    if (member.peer && member.in_match()) member.peer->flush(now, max_delay);
  }
}

void Room::flush_spectators(net::Time now) {
  needs_spectator_flush_ = false;
  const net::Time max_delay = max_send_delay(batch_ticks);
  for (Member& member : roster_) {
    if (member.peer && !member.in_match()) member.peer->flush(now, max_delay);
  }
}

void Room::execute(const AdminAction& action, std::vector<OnlinePlayer>& reached) {
  for (Member& member : roster_) {
    if (member.removed) continue;
    std::optional player = OnlinePlayer{.name = member.profile_name,
                                        .identity = member.identity,
                                        .address = member.share->address(),
                                        .bot = member.bot,
                                        .connected = false};
    if (member.peer) player = member.peer->execute(action);
    if (!player || !action.reaches(*player)) continue;
    if (!member.peer && action.kind == AdminAction::Kind::kick) remove(member, "");
    player->room = code_;
    if (runner_.in_match()) player->match_tick = std::max(0, runner_.match()->clock().count);
    reached.push_back(*std::move(player));
  }
}

void Room::set_draining(bool draining) {
  draining_ = draining;
  state_changed_ = true;
}

void Room::stop_series(const std::string& notice) {
  if (runner_.in_series()) roster_.announce(notice);
  runner_.stop();
  state_changed_ = true;
}

void Room::close(const std::string& reason) {
  runner_.stop();
  remove_all(reason);
  closed_ = true;
}

void Room::shut_down(const std::string& reason) {
  runner_.stop();
  disconnect_all(reason);
}

void Room::disconnect_all(const std::string& reason) {
  for (Member& member : roster_) {
    if (member.peer) member.peer->disconnect(reason);
  }
}

}  // namespace stackrun::rooms
