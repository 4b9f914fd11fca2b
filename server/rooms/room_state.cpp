// What a room tells its members and the lobby of itself.
#include "server/rooms/room.hpp"

namespace stackrun::rooms {
namespace {

using namespace std::chrono_literals;

/// The room's state is sent whole, so a larger room gathers its changes for longer.
constexpr net::Time state_interval_per_member = 5ms;

std::uint32_t ms_until(net::Time time, net::Time now) { return std::max(time - now, net::Time{}) / 1ms; }

void describe_score(const Series& series, MemberId member, pb::HeldSeat& seat) {
  seat.set_playing(true);
  seat.set_own_points(series.points_of(member, 0));
  for (const Entrant& entrant : series.entrants) {
    if (entrant.owner.member == member) continue;
    if (!seat.rival().empty() && std::cmp_less_equal(entrant.points, seat.rival_points())) continue;
    seat.set_rival(entrant.name);
    seat.set_rival_points(entrant.points);
  }
}

}  // namespace

pb::RoomState Room::state(net::Time now) const {
  pb::RoomState state;
  state.set_code(code_);
  spec_.game.describe(state);
  if (spec_.permissions.need_host()) state.set_host(static_cast<std::uint32_t>(roster_.host()));
  state.set_ranked(spec_.rated);
  state.set_playing(runner_.in_series());
  if (!runner_.in_series()) state.set_waiting_for(waiting_for());
  state.set_has_password(!spec_.password.empty());
  state.set_unlisted(!spec_.listed);
  state.set_quick_play(spec_.quick_play);
  state.set_start_held(start_held_);
  if (start_by_ != net::never) state.set_starts_in_ms(ms_until(start_by_, now));
  for (const Member& member : roster_) {
    pb::Member& described = *state.add_members();
    described.set_id(static_cast<std::uint32_t>(member.id));
    described.set_name(member.name);
    described.set_ready(member.ready || member.house_bot || spec_.start == Start::when_seated);
    described.set_connected(member.peer != nullptr);
    if (!member.peer) described.set_held_ms(ms_until(member.held_until, now));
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
  if (const Member* host = roster_.host_member(); host != nullptr && spec_.permissions.need_host())
    summary.set_host(host->name);
  summary.set_takes_newcomers(takes_newcomers());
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
  *message.mutable_room() = state(now);
  roster_.send_to_all(message);
  if (spec_.listed) owner_.update_listing(summary());
}

void Room::publish_held_seats() {
  std::vector<HeldSeats::Entry> entries;
  const bool is_over = spec_.single_series && runner_.series().finished;
  for (const Member& member : roster_) {
    if (is_over || member.peer || member.seats.empty() || member.profile_identity().empty()) continue;
    pb::HeldSeat& seat = entries.emplace_back(HeldSeats::Entry{member.identity, member.held_until}).seat;
    seat.set_code(code_);
    seat.set_mode(std::string(spec_.game.mode().name));
    seat.set_ranked(spec_.rated);
    seat.set_seats(member.seats.size());
    if (runner_.in_series() && member.in_match()) describe_score(runner_.series(), member.id, seat);
  }
  if (std::exchange(has_held_seats_, !entries.empty()) || has_held_seats_)
    services_.held_seats->publish(code_, std::move(entries));
}

}  // namespace stackrun::rooms
