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

constexpr const char* fault_sentence = "The room ended because of a fault in the server.";

}  // namespace

template <class Work>
void RoomShard::guard(Slot& slot, Work work) {
  if (!slot.room) return;
  try {
    work(*slot.room);
  } catch (const std::exception& fault) {
    spdlog::error("room {} ended by a fault: {}", slot.code, fault.what());
    ++services_.metrics->room_faults;
    slot.room->disconnect_all(fault_sentence);
    slot.room.reset();
    slot.ticking = false;
  }
}

void RoomShard::open(const std::string& code, RoomSpec spec, net::Time now) {
  RoomOwner& owner = *this;
  slots_.push_back({code, std::make_unique<Room>(code, std::move(spec), services_, owner, now)});
  slots_.back().room->set_draining(draining_);
}

void RoomShard::admit(const PeerPtr& peer, const JoinRequest& request) {
  if (request.new_room) open(request.code, *request.new_room, request.time);
  const auto refuse = [&](const Refusal& refusal) {
    // Quick play chose from a list that was a moment old, so it tries again with a room of its own.
    if (request.enter.has_quick_play_mode() && !request.new_room) return hand_to_lobby(peer, request.enter);
    peer->refuse(refusal);
    return_to_lobby(peer);
  };
  const auto slot = std::ranges::find(slots_, request.code, &Slot::code);
  if (slot == slots_.end() || !slot->room) return refuse(Refusal("That room has just closed."));

  guard(*slot, [&](Room& room) {
    try {
      room.admit(peer, request.enter, request.time);
    } catch (const Refusal& refusal) {
      refuse(refusal);
    } catch (const wire::ProtocolError& error) {
      peer->disconnect(error.what(), Drop::protocol);
      return_to_lobby(peer);
    }
  });
  if (slot->room) return;
  peer->report_to(nullptr);
  peer->disconnect(fault_sentence);
}

std::vector<OnlinePlayer> RoomShard::execute(const AdminAction& action) {
  std::vector<OnlinePlayer> reached;
  for (Slot& slot : slots_) guard(slot, [&](Room& room) { room.execute(action, reached); });
  return reached;
}

std::vector<pb::RoomSummary> RoomShard::summaries() const {
  std::vector<pb::RoomSummary> all;
  for (const Slot& slot : slots_) {
    if (slot.room) all.push_back(slot.room->summary());
  }
  return all;
}

void RoomShard::set_draining(bool draining) {
  draining_ = draining;
  for (Slot& slot : slots_) guard(slot, [&](Room& room) { room.set_draining(draining); });
}

void RoomShard::stop_matches() {
  for (Slot& slot : slots_)
    guard(slot, [](Room& room) {
      room.stop_series("The server's operator has ended the match. It has no result and changes no rating.");
    });
}

bool RoomShard::close_room(const std::string& code, const std::string& reason) {
  const auto slot = std::ranges::find(slots_, code, &Slot::code);
  if (slot == slots_.end() || !slot->room) return false;
  guard(*slot, [&](Room& room) { room.close(reason); });
  slot->room.reset();
  return true;
}

net::Time RoomShard::run(net::Time now) {
  for (Slot& slot : slots_) {
    if (!slot.ticking || now >= slot.due) guard(slot, [&](Room& /*room*/) { run(slot, now); });
  }
  net::Time deadline = net::never;
  for (Slot& slot : slots_) {
    if (std::exchange(slot.needs_spectator_flush, false))
      guard(slot, [&](Room& room) { room.flush_spectators(now); });
    if (slot.room) {
      deadline = std::min(deadline, slot.due);
    } else {
      services_.dispatcher->post(0, [&lobby = lobby_, code = slot.code] { lobby.remove_listing(code); });
    }
  }
  std::erase_if(slots_, [](const Slot& slot) { return !slot.room; });
  return deadline;
}

void RoomShard::run(Slot& slot, net::Time now) {
  Room& room = *slot.room;
  slot.due = room.run(now);
  slot.ticking = room.ticking();
  slot.needs_spectator_flush = room.needs_spectator_flush();
  if (room.closed()) slot.room.reset();
}

void RoomShard::shut_down(const std::string& reason) {
  for (Slot& slot : slots_) guard(slot, [&](Room& room) { room.shut_down(reason); });
  slots_.clear();
}

void RoomShard::return_to_lobby(PeerPtr peer) { hand_to_lobby(std::move(peer), std::nullopt); }

void RoomShard::hand_to_lobby(PeerPtr peer, std::optional<pb::Enter> retry) {
  peer->report_to(nullptr);
  net::Link& link = peer->link();
  services_.dispatcher->hand_over(
      link, 0,
      [&lobby = lobby_, peer = std::move(peer), retry = std::move(retry)] { lobby.take_back(peer, retry); });
}

void RoomShard::update_listing(const pb::RoomSummary& summary) {
  services_.dispatcher->post(0, [&lobby = lobby_, summary] { lobby.update_listing(summary); });
}

net::Time RoomShard::next_phase() {
  const unsigned phases = std::min<unsigned>(std::bit_ceil(1 + slots_.size() / rooms_per_phase), max_phases);
  return TickClock::tick_time * (matches_started_++ % phases) / phases;
}

}  // namespace stackrun::rooms
