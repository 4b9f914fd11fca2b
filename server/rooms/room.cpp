#include "server/rooms/room.hpp"

#include <fmt/format.h>

namespace stackrun::rooms {
namespace {

using namespace std::chrono_literals;

/// The room's state is sent whole, so a larger room gathers its changes for longer.
constexpr net::Time state_interval_per_member = 5ms;

}  // namespace

Room::Room(std::string code, RoomSpec spec, const Services& services, RoomOwner& owner, net::Time now)
    : runner_(roster_, spec_, services, [&owner] { return owner.next_phase(); }),
      code_(std::move(code)),
      spec_(std::move(spec)),
      services_(services),
      owner_(owner),
      opened_at_(now) {}

net::Time Room::run(net::Time now) {
  const net::Time tick_due = ticking() ? runner_.deadline(now) : net::never;
  if (roster_.pending_work.take(now)) {
    for (Member& member : roster_) serve(member, now);
  }
  if (state_changed_) release_removed();
  if (state_changed_ && !runner_.in_series() && waiting_for().empty()) start(now);
  if (!runner_.in_series() && now >= no_show_deadline()) start_without_no_shows(now);
  if (runner_.run(now)) state_changed_ = true;
  const net::Time closes_at = roster_.has_clients() ? net::never : close_if_empty(now);
  if (state_changed_ && now >= next_state_at_) publish_state(now);

  if (std::exchange(roster_.pending_work.wants_flush, false)) {
    flush_players(now);
    if (tick_due != net::never) services_.metrics->count_lateness(services_.clock() - tick_due);
  }
  if (ticking()) return runner_.deadline(now);
  return std::min({runner_.deadline(now), state_changed_ ? next_state_at_ : net::never,
                   roster_.pending_work.next_check, no_show_deadline(), closes_at});
}

/// One sentence on why no series can start, even if the host says so, or nothing.
std::string Room::start_obstacle() const {
  if (draining_) return draining_sentence;
  if (spec_.single_series && runner_.has_started()) return "This room's match is over.";
  return runner_.obstacle();
}

/// One sentence on why no series starts by itself, or nothing.
std::string Room::waiting_for() const {
  if (std::string obstacle = start_obstacle(); !obstacle.empty()) return obstacle;
  for (const ReservedSeat& reserved : spec_.reserved_seats) {
    if (!roster_.is_seated(reserved.identity)) return fmt::format("Waiting for {} to come.", reserved.name);
  }
  if (spec_.start == Start::when_seated) return {};

  const auto is_unready = [](const Member& member) {
    return member.peer && !member.ready && !member.seats.empty() && !member.house_bot;
  };
  const auto unready = std::count_if(roster_.begin(), roster_.end(), is_unready);
  if (unready > 1) return fmt::format("Waiting for {} players to be ready.", unready);
  if (unready == 1) {
    return fmt::format("Waiting for {} to be ready.",
                       std::find_if(roster_.begin(), roster_.end(), is_unready)->name);
  }
  const bool anyone_asked = std::any_of(roster_.begin(), roster_.end(), std::mem_fn(&Member::ready));
  return anyone_asked ? "" : "Waiting for the host to start.";
}

net::Time Room::no_show_deadline() const {
  return spec_.no_show_timeout && !runner_.has_started() && !draining_ ? opened_at_ + *spec_.no_show_timeout
                                                                       : net::never;
}

void Room::start(net::Time now) {
  runner_.start(now);
  for (Member& member : roster_) {
    member.ready = false;
    const bool forfeited = !member.peer && runner_.series().has_forfeited(member.identity);
    if (forfeited) remove(member, "");
  }
  state_changed_ = true;
  next_state_at_ = now;
}

void Room::start_without_no_shows(net::Time now) {
  start(now);
  release_removed();
  if (!runner_.in_series()) remove_all("The match was called off, because too few players came.");
}

/// For a room with no client in it. Gives the time at which it will close.
net::Time Room::close_if_empty(net::Time now) {
  if (!empty_since_) {
    empty_since_ = now;
    runner_.stop();
  }
  if (roster_.size() > 0) remove_all("Everybody has left the room.");

  const bool can_play = !draining_ && !(spec_.single_series && runner_.has_started());
  // Until then, those whom it was opened for may still come.
  const bool awaits_players = no_show_deadline() != net::never;
  const net::Time closes_at = awaits_players ? net::never
                              : can_play     ? *empty_since_ + spec_.empty_timeout
                                             : now;
  closed_ = now >= closes_at;
  return closes_at;
}

pb::RoomState Room::state() const {
  pb::RoomState state;
  state.set_code(code_);
  spec_.game.describe(state);
  if (spec_.permissions.need_host()) state.set_host(static_cast<std::uint32_t>(roster_.host()));
  state.set_ranked(spec_.rated);
  state.set_playing(runner_.in_series());
  if (!runner_.in_series()) state.set_waiting_for(waiting_for());
  state.set_has_password(!spec_.password.empty());
  state.set_unlisted(!spec_.listed);
  for (const Member& member : roster_) {
    pb::Member& described = *state.add_members();
    described.set_id(static_cast<std::uint32_t>(member.id));
    described.set_name(member.name);
    described.set_ready(member.ready || member.house_bot || spec_.start == Start::when_seated);
    described.set_connected(member.peer != nullptr);
    described.set_bot(member.bot);
    for (int index = 0; index < std::ssize(member.seats); ++index) {
      described.add_teams(member.seats[index].seat.team);
      described.add_series_points(runner_.series().points_of(member.id, index));
    }
  }
  return state;
}

pb::RoomSummary Room::summary() const {
  pb::RoomSummary summary = summary_of(code_, spec_);
  if (spec_.permissions.need_host()) summary.set_host(roster_.host_name());
  summary.set_seats_taken(std::max<int>(summary.seats_taken(), roster_.seats_taken()));
  summary.set_spectators(roster_.spectators());
  summary.set_playing(runner_.in_series());
  return summary;
}

void Room::publish_state(net::Time now) {
  state_changed_ = false;
  next_state_at_ = now + state_interval_per_member * roster_.size();
  if (closed_) return;
  pb::ServerMessage message;
  *message.mutable_room() = state();
  roster_.send_to_all(message);
  if (spec_.listed) owner_.update_listing(summary());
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
    std::optional<OnlinePlayer> player = member.peer ? member.peer->execute(action) : std::nullopt;
    if (!player) continue;
    player->room = code_;
    if (runner_.in_match()) player->match_tick = std::max(0, runner_.match()->clock().count);
    reached.push_back(*std::move(player));
  }
}

void Room::drain() {
  draining_ = true;
  state_changed_ = true;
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
