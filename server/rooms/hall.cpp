#include "server/rooms/hall.hpp"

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

void Hall::admit(const PeerPtr& peer, const Passage& passage) {
  const auto& [code, request, founds_room, since] = passage;
  try {
    if (founds_room) {
      Doorway& doorway = *this;
      rooms_.emplace(code, std::make_unique<Room>(code, request, services_, doorway));
    }
    const auto room = rooms_.find(code);
    if (room == rooms_.end()) throw Refusal("That room has just closed.");
    return room->second->admit(peer, request, since);
  } catch (const Refusal& refusal) {
    // Quick play chose from a list that was a moment old, so it tries again with a room of its own.
    if (request.has_quick_play_mode() && !founds_room) return hand_to_lobby(peer, request);
    peer->refuse(refusal);
  } catch (const wire::ProtocolError& error) {
    peer->expel(error.what(), Drop::protocol);
  }
  if (founds_room && !rooms_.contains(code)) forget(code);
  return_to_lobby(peer);
}

std::vector<Presence> Hall::carry_out(const Order& order) {
  std::vector<Presence> reached;
  for (const auto& [code, room] : rooms_) room->carry_out(order, reached);
  return reached;
}

void Hall::drain() {
  for (const auto& [code, room] : rooms_) room->drain();
}

net::Time Hall::run(net::Time now) {
  net::Time deadline = net::never;
  for (auto entry = rooms_.begin(); entry != rooms_.end();) {
    const net::Time due = run(entry->first, *entry->second, now);
    if (due == net::never) {
      forget(entry->first);
      entry = rooms_.erase(entry);
    } else {
      deadline = std::min(deadline, due);
      ++entry;
    }
  }
  return deadline;
}

/// Gives `never` for a room that has ended.
net::Time Hall::run(const std::string& code, Room& room, net::Time now) {
  try {
    const net::Time deadline = room.run(now);
    if (!room.deserted()) return deadline;
    room.disband("Everybody has left the room.");
  } catch (const std::exception& fault) {
    spdlog::error("room {} ended by a fault: {}", code, fault.what());
    ++services_.metrics->room_faults;
    room.abandon("The room ended because of a fault in the server.");
  }
  return net::never;
}

void Hall::shut_down(const std::string& reason) {
  for (const auto& [code, room] : rooms_) room->shut_down(reason);
  rooms_.clear();
}

void Hall::return_to_lobby(PeerPtr peer) { hand_to_lobby(std::move(peer), std::nullopt); }

void Hall::hand_to_lobby(PeerPtr peer, std::optional<pb::Enter> retry) {
  services_.dispatcher->rehome(peer->link(), 0);
  services_.dispatcher->post(0, [&lobby = lobby_, peer = std::move(peer), retry = std::move(retry)] {
    lobby.take_back(peer, retry);
  });
}

void Hall::advertise(const pb::RoomSummary& summary) {
  services_.dispatcher->post(0, [&lobby = lobby_, summary] { lobby.advertise(summary); });
}

void Hall::forget(const std::string& code) {
  services_.dispatcher->post(0, [&lobby = lobby_, code] { lobby.forget(code); });
}

net::Time Hall::next_phase() {
  const unsigned phases = std::min<unsigned>(std::bit_ceil(1 + rooms_.size() / rooms_per_phase), max_phases);
  return TickClock::tick_time * (matches_started_++ % phases) / phases;
}

}  // namespace stackrun::rooms
