// A room: people come and go, and play the series that its spec allows.
#pragma once

#include <deque>

#include "server/rooms/series_runner.hpp"

namespace stackrun::rooms {

/// What a room needs from the shard that runs it.
class RoomOwner {
 public:
  virtual ~RoomOwner() = default;
  virtual void return_to_lobby(PeerPtr peer) = 0;
  virtual void update_listing(const pb::RoomSummary& summary) = 0;
  /// The offset of the tick grid for a match that starts now.
  virtual net::Time next_phase() = 0;
};

class Room {
 public:
  Room(std::string code, RoomSpec spec, const Services& services, RoomOwner& owner, net::Time now);
  Room(const Room&) = delete;
  Room& operator=(const Room&) = delete;
  ~Room();

  /// Takes a newcomer, or somebody resuming. Throws Refusal.
  void admit(const PeerPtr& peer, const pb::Enter& request, net::Time now);
  void execute(const AdminAction& action, std::vector<OnlinePlayer>& reached);
  pb::RoomSummary summary() const;

  /// Does everything that is due, and gives the time by which it must be called again. While it is ticking,
  /// call it no sooner: members are read once a tick.
  net::Time run(net::Time now);
  /// `run` leaves the sending to spectators for this, so that they delay no room's players.
  void flush_spectators(net::Time now);
  bool needs_spectator_flush() const { return needs_spectator_flush_; }
  bool ticking() const { return runner_.ticking(); }
  /// Nobody is in it, and its spec keeps it no longer.
  bool closed() const { return closed_; }

  /// Ends the match, and closes every connection with this reason.
  void shut_down(const std::string& reason);
  /// Only closes the connections, for a room whose state can no longer be trusted.
  void disconnect_all(const std::string& reason);
  /// No further series starts, so that the server can stop without cutting one short.
  void set_draining(bool draining);
  void stop_series(const std::string& notice);
  /// Ends the match, and sends everybody to the lobby with this reason.
  void close(const std::string& reason);

 private:
  // room_members.cpp: entering, resuming and leaving.
  void resume(const PeerPtr& peer, const std::string& token, net::Time now);
  Member* seat_holder(const Peer& peer, const pb::Enter& request, net::Time now);
  void take_over(Member& member, const PeerPtr& peer, net::Time now);
  bool takes_newcomers() const;
  void kick(Member& member, const Member& host);
  pb::Seats allowed_seats(const Member& member, pb::Seats wanted) const;
  void attach(Member& member, const PeerPtr& peer, net::Time now);
  void join_match_if_open(Member& member);
  void serve(Member& member, net::Time now);
  void follow_profile_change(Member& member);
  bool was_kicked(const Peer& peer) const;
  void remove(Member& member, const std::string& reason);
  void remove_all(const std::string& reason);
  void release_removed();

  // room_start.cpp: when a series starts.
  void start_if_due(net::Time now);
  void unseat_idle_players();
  std::string start_obstacle() const;
  std::string waiting_for() const;
  net::Time no_show_deadline() const;
  void start(net::Time now);
  void start_without_no_shows(net::Time now);

  // room_state.cpp: what members and the lobby are told.
  pb::RoomState state(net::Time now) const;
  void publish_state(net::Time now);
  void publish_held_seats();

  // room.cpp
  void run_series(net::Time now);
  void charge_tick(net::Time now, net::Time spent);
  net::Time close_if_empty(net::Time now);
  net::Time max_send_delay(int ticks) const;
  void flush_players(net::Time now);

  // room_requests.cpp: what members ask for.
  void handle(Member& member, const pb::ClientMessage& message, net::Time now);
  void handle_restricted(Member& member, const pb::ClientMessage& message, net::Time now);
  void require_permission(const Member& member, Allowed allowed) const;
  void require_alone(const Member& member, std::string_view action) const;
  void set_seats(Member& member, const pb::Seats& seats);
  void change_profile(Member& member, const pb::ClientMessage& message, net::Time now) const;
  void chat(Member& member, const std::string& text, net::Time now);
  void send_level(Member& member, const std::string& name) const;
  void configure(const pb::Configure& wanted);
  void add_bots(const Member& member, const pb::AddBots& request, net::Time now);

  // What every tick looks at stands together.
  bool state_changed_ = true;
  bool needs_spectator_flush_ = false;
  bool closed_ = false;
  bool was_in_series_ = false;
  unsigned runs_ = 0;
  int costly_ticks_ = 0;  ///< Timed ones in a row that took more than the clients' even part of a share.
  net::Time start_by_ = net::never;  ///< From the spec's `ready_timeout`.
  Roster roster_;
  SeriesRunner runner_;

  std::string code_;
  RoomSpec spec_;
  const Services& services_;
  RoomOwner& owner_;
  std::vector<PeerPtr> removed_peers_;
  GameChoice first_game_;
  std::deque<std::string> kicked_;  ///< Identities, and for guests their addresses.
  TokenBucket chat_rate_limit_{8, 40};
  bool start_held_ = false;
  bool has_held_seats_ = false;
  bool draining_ = false;
  net::Time opened_at_;
  std::optional<net::Time> empty_since_;
  net::Time next_state_at_{};
};

}  // namespace stackrun::rooms
