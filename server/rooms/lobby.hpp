// Where connections arrive, find rooms and are sent on to them.
#pragma once

#include <deque>
#include <list>
#include <map>

#include "server/rooms/ranked_queue.hpp"
#include "server/rooms/room_shard.hpp"

namespace stackrun::rooms {

/// Use it only on loop 0. It owns one shard for each loop.
class Lobby {
 public:
  Lobby(const Services& services, int loops);

  RoomShard& shard(int loop) { return shards_[loop]; }

  void accept(std::unique_ptr<net::Link> link, net::Time now, bool house_bot = false);
  /// Gives the time by which it must be called again.
  net::Time run(net::Time now);
  /// Opens a room that nobody has asked to enter, and gives its code. Throws Refusal.
  std::string open_room(RoomSpec spec, net::Time now);
  std::vector<OnlinePlayer> execute(const AdminAction& action);
  /// While draining, nobody enters a room except to take back their seat.
  void set_draining(bool draining) { draining_ = draining; }
  void shut_down(const std::string& reason);

  // Shards post these.
  /// With `retry`, a quick play that found its room full gets a new one.
  void take_back(const PeerPtr& peer, const std::optional<pb::Enter>& retry);
  void update_listing(const pb::RoomSummary& summary);
  void remove_listing(const std::string& code);

 private:
  struct Listing {
    int loop = 0;
    std::optional<pb::RoomSummary> summary;  ///< None for an unlisted room.
  };

  void serve_peers();
  std::optional<JoinRequest> handle(const PeerPtr& peer, const pb::ClientMessage& message);
  JoinRequest find_room(const Peer& peer, const pb::Enter& request);
  JoinRequest quick_play(const Peer& peer, const pb::Enter& request);
  JoinRequest create_for_quick_play(const pb::Enter& request);
  JoinRequest create_for(const pb::Enter& request, RoomSpec spec);
  std::string add_listing(const RoomSpec& spec);
  void send_list(Peer& peer, const pb::ListRooms& request) const;
  void send_to_room(const PeerPtr& peer, JoinRequest request);
  void start_duels();

  const Services& services_;
  std::deque<RoomShard> shards_;
  std::vector<int> rooms_by_loop_;
  PendingWork pending_work_;
  std::list<PeerPtr> peers_;
  std::map<std::string, Listing> listings_;
  RankedQueue ranked_;
  net::Time now_{};
  bool draining_ = false;
};

}  // namespace stackrun::rooms
