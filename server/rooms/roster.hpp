// Who is in a room: their seats, their teams and who hosts.
#pragma once

#include <list>
#include <string>
#include <vector>

#include "server/rooms/peer.hpp"
#include "server/rooms/series.hpp"

namespace stackrun::rooms {

struct MemberSeat {
  modes::Seat seat;
  std::optional<int> in_match;  ///< Its number in the room's latest match, if it has one there.
};

struct Member {
  // A room looks at these in every tick.
  PeerPtr peer;                   ///< Null while the connection is lost.
  std::vector<MemberSeat> seats;  ///< None for a spectator.
  bool thin = false;
  bool lagging = false;  ///< Updates have stopped, and a snapshot follows once the backlog has drained.
  bool removed = false;  ///< To be removed once nothing iterates over the roster.

  MemberId id = MemberId::nobody;
  std::string name;
  std::string identity;
  std::string resume_token;
  std::string profile_name;  ///< `name` may have a number more, to be the only one in the room.
  std::vector<std::string> name_keys;
  SharePtr share;
  Lease places;  ///< One for each seat, or one to watch.
  bool bot = false;
  bool house_bot = false;
  bool ready = false;
  TokenBucket chat_rate_limit{1, 5};
  net::Time held_until{};  ///< While the connection is lost.

  bool in_match() const { return !seats.empty() && seats.front().in_match; }
  bool holds(int seat) const;
  /// The identity whose profile gets this member's results. A program has none.
  std::string profile_identity() const { return bot || thin ? "" : identity; }
  /// Whether it should get updates now.
  bool gets_updates() const { return peer && !thin && !lagging; }
};

class Roster {
 public:
  static constexpr int max_members = 1024;

  /// Throws Refusal if the room is full, or the address has all its places.
  Member& add(const Peer& peer, std::string resume_token, net::Time now);
  void erase_removed();
  /// Gives a connected member, and its seats, the name and identity that its peer has now.
  void update_profile(Member& member);

  /// Checks and sets the seats that a member asks for. Throws Refusal and changes nothing if they do not fit.
  void seat(Member& member, const pb::Seats& wanted, int max_seats, int teams);
  /// Spreads all seats evenly over this many teams.
  void assign_teams(int teams);

  MemberId host() const { return host_; }
  const Member* host_member() const;
  void set_host(const Member& member);
  /// Passes the role on from a host who only watches, if a person with a seat is connected.
  void prefer_seated_host();
  /// Throws Refusal for an unknown id.
  Member& find(std::uint32_t id);
  Member* member_in_seat(int seat);
  int seats_taken() const;
  int spectators() const;
  /// Whether somebody with this identity is connected and has a seat.
  bool is_seated(const std::string& identity) const;
  /// Whether there is any member but the server's own bots.
  bool has_clients() const { return clients_ > 0; }
  int clients() const { return clients_; }

  /// The share of the address that has the most seats, or with no client seated, the most members.
  SharePtr main_share() const;
  /// Splits the time evenly between the clients.
  void charge_cpu(net::Time now, net::Time spent) const;

  void send_to_all(const pb::ServerMessage& message);
  /// A line of chat from the server itself.
  void announce(const std::string& text);

  /// Outlives the members, whose peers point to it.
  PendingWork pending_work;

  auto begin() { return members_.begin(); }
  auto end() { return members_.end(); }
  auto begin() const { return members_.begin(); }
  auto end() const { return members_.end(); }
  int size() const { return static_cast<int>(members_.size()); }

 private:
  int smallest_team(int teams) const;
  std::string unused_name(const SignInResult& profile, MemberId asker = MemberId::nobody) const;

  int clients_ = 0;
  std::list<Member> members_;  ///< In order of arrival.
  MemberId host_ = MemberId::nobody;
  std::uint32_t last_id_ = 0;
};

}  // namespace stackrun::rooms
