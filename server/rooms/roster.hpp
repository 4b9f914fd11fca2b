// Who is in a room: their seats, their teams and who hosts.
#pragma once

#include <list>
#include <string>
#include <vector>

#include "server/rooms/peer.hpp"

namespace stackrun::rooms {

enum class MemberId : std::uint32_t { nobody };

struct MemberSeat {
  modes::Seat seat;
  std::optional<int> in_match;  ///< Its number in the room's latest match, if it has one there.
  int series_points = 0;
};

struct Member {
  // A room looks at these in every tick.
  PeerPtr peer;                   ///< Null while the connection is lost.
  std::vector<MemberSeat> seats;  ///< None for a spectator.
  bool thin = false;
  bool lagging = false;    ///< Updates have stopped, and a snapshot follows once the backlog has drained.
  bool departing = false;  ///< To be removed once nobody is walking the roster.

  MemberId id = MemberId::nobody;
  std::string name;
  std::string identity;
  std::string resume_token;
  bool bot = false;
  bool house_bot = false;
  bool ready = false;
  TokenBucket chat_allowance{1, 5};
  net::Time lost_at{};  ///< When the connection was.

  bool in_match() const { return !seats.empty() && seats.front().in_match; }
  bool holds(int seat) const;
  /// Whether it should get updates now.
  bool follows() const { return peer && !thin && !lagging; }
};

class Roster {
 public:
  static constexpr int max_members = 1024;

  /// Throws Refusal if the room is full.
  Member& add(const Peer& peer, std::string resume_token);
  void remove_departed();

  /// Checks and sets the seats that a member asks for. Throws Refusal and changes nothing if they do not fit.
  void seat(Member& member, const pb::Seats& wanted, int max_seats, int teams);
  /// Deals everybody into teams again.
  void deal_teams(int teams);

  MemberId host() const { return host_; }
  void set_host(const Member& member);
  /// Throws Refusal for an unknown id.
  Member& find(std::uint32_t id);
  Member* holder_of(int seat);
  int seats_taken() const;
  int spectators() const;
  /// Members other than the server's own bots. A room closes when it has none.
  int guests() const { return guests_; }

  void send_to_all(const pb::ServerMessage& message);
  void trace(Footprint& footprint) const;

  /// Outlives the members, whose peers call for it.
  PendingWork pending_work;

  auto begin() { return members_.begin(); }
  auto end() { return members_.end(); }
  auto begin() const { return members_.begin(); }
  auto end() const { return members_.end(); }
  int size() const { return static_cast<int>(members_.size()); }

 private:
  int smallest_team(int teams) const;
  std::string unused_name(const std::string& wanted) const;

  int guests_ = 0;
  std::list<Member> members_;  ///< In order of arrival.
  MemberId host_ = MemberId::nobody;
  std::uint32_t last_id_ = 0;
};

}  // namespace stackrun::rooms
