// The rooms of one event loop.
#pragma once

#include "server/rooms/room.hpp"

namespace stackrun::rooms {

class Lobby;

/// Where the lobby sends somebody.
struct JoinRequest {
  std::string code;
  pb::Enter request;
  bool founds_room = false;
  net::Time since{};
};

/// Use it only on its own loop. It reaches the lobby through the dispatcher, so nothing here takes a lock.
class RoomShard final : private RoomOwner {
 public:
  RoomShard(Lobby& lobby, const Services& services) : lobby_(lobby), services_(services) {}

  /// Takes a peer into a room. One that is refused goes back to the lobby.
  void admit(const PeerPtr& peer, const JoinRequest& join);
  std::vector<OnlinePlayer> execute(const AdminAction& action);
  /// Running matches and series play to their end, and no more start.
  void drain();
  /// Gives the time by which it must be called again.
  net::Time run(net::Time now);
  void shut_down(const std::string& reason);

 private:
  struct Place {
    std::string code;
    std::unique_ptr<Room> room;  ///< Null from its end until `run` returns.
    net::Time due{};
    bool ticking = false;  ///< Then it needs nothing before it is due.
    bool spectators_wait = false;
  };

  void return_to_lobby(PeerPtr peer) override;
  void advertise(const pb::RoomSummary& summary) override;
  net::Time next_phase() override;
  void hand_to_lobby(PeerPtr peer, std::optional<pb::Enter> retry);
  void forget(const std::string& code);
  /// A fault in `work` ends that room and no other.
  template <class Work>
  void guard(Place& place, Work work);
  void run(Place& place, net::Time now);

  Lobby& lobby_;
  const Services& services_;
  std::vector<Place> places_;
  unsigned matches_started_ = 0;
};

}  // namespace stackrun::rooms
