// The rooms of one event loop.
#pragma once

#include "server/rooms/room.hpp"

namespace stackrun::rooms {

class Lobby;

/// What the lobby sends on with somebody who asked to enter a room.
struct JoinRequest {
  std::string code;
  pb::Enter enter;
  std::optional<RoomSpec> new_room;  ///< Opened for them first, so that it is never empty.
  net::Time time{};
};

/// Use it only on its own loop. It reaches the lobby through the dispatcher, so nothing here takes a lock.
class RoomShard final : private RoomOwner {
 public:
  RoomShard(Lobby& lobby, const Services& services) : lobby_(lobby), services_(services) {}

  void open(const std::string& code, RoomSpec spec, net::Time now);
  /// Takes a peer into a room. One that is refused goes back to the lobby.
  void admit(const PeerPtr& peer, const JoinRequest& request);
  std::vector<OnlinePlayer> execute(const AdminAction& action);
  /// Of every room, listed or not.
  std::vector<pb::RoomSummary> summaries() const;
  /// While draining, running series play to their end, and no more start.
  void set_draining(bool draining);
  /// Ends every series now, and saves what was played.
  void stop_matches();
  /// Sends its people to the lobby with that sentence. Gives false if it is not one of this shard's.
  bool close_room(const std::string& code, const std::string& reason);
  /// Gives the time by which it must be called again.
  net::Time run(net::Time now);
  void shut_down(const std::string& reason);

 private:
  struct Slot {
    std::string code;
    std::unique_ptr<Room> room;  ///< Null from its end until `run` returns.
    net::Time due{};
    bool ticking = false;  ///< Then it needs nothing before it is due.
    bool needs_spectator_flush = false;
  };

  void return_to_lobby(PeerPtr peer) override;
  void update_listing(const pb::RoomSummary& summary) override;
  net::Time next_phase() override;

  void hand_to_lobby(PeerPtr peer, std::optional<pb::Enter> retry);
  /// A fault in `work` ends that room and no other.
  template <class Work>
  void guard(Slot& slot, Work work);
  static void run(Slot& slot, net::Time now);

  Lobby& lobby_;
  const Services& services_;
  std::vector<Slot> slots_;
  unsigned matches_started_ = 0;
  bool draining_ = false;
};

}  // namespace stackrun::rooms
