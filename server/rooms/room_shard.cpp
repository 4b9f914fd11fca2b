#include "server/rooms/room_shard.hpp"

#include <bit>

#include <spdlog/spdlog.h>

#include "common/wire/protocol.hpp"
#include "server/rooms/lobby.hpp"

namespace stackrun::rooms {
namespace {

/// Each wake of a loop costs CPU, but many rooms on one deadline make the last of them late. So the ticks are
/// spread over more phases as the loop fills.
constexpr std::size_t rooms_per_phase = 128;
constexpr unsigned max_phases = 8;

}  // namespace

void RoomShard::admit(const PeerPtr& peer, const JoinRequest& join) {
  const auto& [code, request, founds_room, since] = join;
  auto place = std::ranges::find(places_, code, &Place::code);
  try {
    if (founds_room) {
      RoomOwner& owner = *this;
      place = places_.insert(places_.end(), {code, std::make_unique<Room>(code, request, services_, owner)});
    }
    if (place == places_.end()) throw Refusal("That room has just closed.");
    return place->room->admit(peer, request, since);
  } catch (const Refusal& refusal) {
    // Quick play chose from a list that was a moment old, so it tries again with a room of its own.
    if (request.has_quick_play_mode() && !founds_room) return hand_to_lobby(peer, request);
    peer->refuse(refusal);
  } catch (const wire::ProtocolError& error) {
    peer->expel(error.what(), Drop::protocol);
  }
  if (founds_room && place == places_.end()) forget(code);
  return_to_lobby(peer);
}

std::vector<OnlinePlayer> RoomShard::execute(const AdminAction& action) {
  std::vector<OnlinePlayer> reached;
  for (const Place& place : places_) place.room->execute(action, reached);
  return reached;
}

void RoomShard::drain() {
  for (const Place& place : places_) place.room->drain();
}

template <class Work>
void RoomShard::guard(Place& place, Work work) {
  if (!place.room) return;
  try {
    work(*place.room);
  } catch (const std::exception& fault) {
    spdlog::error("room {} ended by a fault: {}", place.code, fault.what());
    ++services_.metrics->room_faults;
    place.room->abandon("The room ended because of a fault in the server.");
    place.room.reset();
  }
}

net::Time RoomShard::run(net::Time now) {
  for (Place& place : places_) {
    if (place.ticking && now >= place.due) guard(place, [&](Room& room) { room.prefetch(now); });
  }
  for (Place& place : places_) {
    if (!place.ticking || now >= place.due) guard(place, [&](Room& /*room*/) { run(place, now); });
  }
  net::Time deadline = net::never;
  for (Place& place : places_) {
    if (std::exchange(place.spectators_wait, false))
      guard(place, [&](Room& room) { room.flush_spectators(now); });
    if (place.room) {
      deadline = std::min(deadline, place.due);
    } else {
      forget(place.code);
    }
  }
  std::erase_if(places_, [](const Place& place) { return !place.room; });
  return deadline;
}

void RoomShard::run(Place& place, net::Time now) {
  Room& room = *place.room;
  place.due = room.run(now);
  place.ticking = room.ticking();
  place.spectators_wait = room.spectators_wait();
  if (!room.deserted()) return;
  room.disband("Everybody has left the room.");
  place.room.reset();
}

void RoomShard::shut_down(const std::string& reason) {
  for (const Place& place : places_) place.room->shut_down(reason);
  places_.clear();
}

void RoomShard::return_to_lobby(PeerPtr peer) { hand_to_lobby(std::move(peer), std::nullopt); }

void RoomShard::hand_to_lobby(PeerPtr peer, std::optional<pb::Enter> retry) {
  peer->report_to(nullptr);
  net::Link& link = peer->link();
  services_.dispatcher->hand_over(
      link, 0,
      [&lobby = lobby_, peer = std::move(peer), retry = std::move(retry)] { lobby.take_back(peer, retry); });
}

void RoomShard::advertise(const pb::RoomSummary& summary) {
  services_.dispatcher->post(0, [&lobby = lobby_, summary] { lobby.advertise(summary); });
}

void RoomShard::forget(const std::string& code) {
  services_.dispatcher->post(0, [&lobby = lobby_, code] { lobby.forget(code); });
}

net::Time RoomShard::next_phase() {
  const unsigned phases = std::min<unsigned>(std::bit_ceil(1 + places_.size() / rooms_per_phase), max_phases);
  return TickClock::tick_time * (matches_started_++ % phases) / phases;
}

}  // namespace stackrun::rooms
