// When a room starts a series.
#include <fmt/format.h>

#include "server/rooms/room.hpp"

namespace stackrun::rooms {
namespace {

/// Somebody who pressed no key in a shorter match may only have been slow.
constexpr int shortest_idle_ticks = 5 * ticks_per_second;

}  // namespace

/// For a room that is not in a series.
void Room::start_if_due(net::Time now) {
  if (std::exchange(was_in_series_, false) && spec_.ready_timeout) unseat_idle_players();
  if (now >= no_show_deadline()) return start_without_no_shows(now);
  if (!state_changed_ && now < start_by_) return;

  if (spec_.host_must_play) roster_.prefer_seated_host();
  const auto people = std::count_if(roster_.begin(), roster_.end(), [](const Member& member) {
    return member.peer && !member.seats.empty() && !member.house_bot;
  });
  const bool is_wanted = people > 1 || std::any_of(roster_.begin(), roster_.end(), [](const Member& member) {
                           return member.peer && member.ready;
                         });
  const bool counts_down = spec_.ready_timeout && is_wanted && start_obstacle().empty();
  start_by_ = counts_down ? std::min(start_by_, now + *spec_.ready_timeout) : net::never;
  if (now >= start_by_ || waiting_for().empty()) start(now);
}

void Room::unseat_idle_players() {
  if (runner_.match() == nullptr || runner_.match()->clock().count < shortest_idle_ticks) return;
  for (Member& member : roster_) {
    const auto is_active = [&](const Entrant& entrant) {
      return entrant.owner.member == member.id && entrant.played;
    };
    if (!member.peer || !member.in_match() || member.house_bot ||
        std::ranges::any_of(runner_.series().entrants, is_active))
      continue;
    roster_.seat(member, {}, spec_.game.mode().max_players, spec_.game.teams());
    member.ready = false;
    pb::ServerMessage notice;
    notice.mutable_chat()->set_text(
        "You pressed no key, so you are watching now. Take a seat to play again.");
    member.peer->send(notice);
    state_changed_ = true;
  }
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
  if (start_held_) return "The host is holding the start.";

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
  const net::Time started = services_.clock();
  runner_.start(now);
  roster_.charge_cpu(now, services_.clock() - started);
  was_in_series_ = runner_.in_series();
  start_by_ = net::never;
  start_held_ = false;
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

}  // namespace stackrun::rooms
