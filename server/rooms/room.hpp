// A room: people come and go, agree on a game and play it.
#pragma once

#include "server/rooms/stage.hpp"

namespace stackrun::rooms {

/// What a room needs from its hall.
class RoomOwner {
 public:
  virtual ~RoomOwner() = default;
  virtual void return_to_lobby(PeerPtr peer) = 0;
  virtual void advertise(const pb::RoomSummary& summary) = 0;
  /// The offset of the tick grid for a match that starts now.
  virtual net::Time next_phase() = 0;
};

class Room {
 public:
  /// Throws Refusal if the game cannot be played.
  Room(std::string code, const pb::Enter& request, const Services& services, RoomOwner& owner);

  /// Takes a newcomer, or somebody resuming. Throws Refusal.
  void admit(const PeerPtr& peer, const pb::Enter& request, net::Time now);
  void execute(const AdminAction& action, std::vector<OnlinePlayer>& reached);
  /// Does everything that is due, and gives the time by which it must be called again. While it is ticking,
  /// call it no sooner: members are read once a tick.
  net::Time run(net::Time now);
  /// `run` leaves the sending to those outside the match for this, so that no crowd delays any room's
  /// players.
  void flush_spectators(net::Time now);
  bool spectators_wait() const { return spectators_wait_; }
  /// While it is ticking: starts to fetch what the next `run` will need.
  void prefetch(net::Time now);
  bool ticking() const { return stage_.ticking(); }
  /// Ends the match, and closes every connection with this reason.
  void shut_down(const std::string& reason);
  /// Only closes the connections, for a room whose state can no longer be trusted.
  void abandon(const std::string& reason);
  /// Ends the match, and sends everybody back to the lobby with this reason.
  void disband(const std::string& reason);

  /// No further match starts, so that the server can stop without cutting one short.
  void drain();

  bool deserted() const { return roster_.guests() == 0; }

 private:
  // room.cpp: arriving, leaving and the passing of time.
  void resume(const PeerPtr& peer, const std::string& token);
  void welcome(Member& member, const PeerPtr& peer);
  void join_match_if_open(Member& member);
  void serve(Member& member, net::Time now);
  void dismiss(Member& member, const std::string& reason);
  void see_off_departed();
  std::string waiting_for() const;
  void start(net::Time now);
  void publish_state(net::Time now);
  pb::RoomState state() const;
  net::Time patience(int ticks) const;
  void flush_players(net::Time now);
  net::Time deadline(net::Time now) const;

  // room_requests.cpp: what members ask for.
  void handle(Member& member, const pb::ClientMessage& message, net::Time now);
  void handle_for_host(Member& host, const pb::ClientMessage& message, net::Time now);
  void set_seats(Member& member, const pb::Seats& seats);
  void chat(Member& member, const std::string& text, net::Time now);
  void send_level(Member& member, const std::string& name);
  void configure(const pb::Configure& wanted);
  void add_bots(const pb::AddBots& request);
  void require_alone(const Member& member, std::string_view action) const;

  // What every tick looks at stands together.
  bool state_changed_ = false;
  bool spectators_wait_ = false;
  Footprint footprint_;
  net::Time next_trace_at_{};
  Roster roster_;
  Stage stage_;

  std::string code_;
  std::string password_;
  bool ranked_;
  bool unlisted_;
  const Services& services_;
  RoomOwner& owner_;
  GameChoice game_;
  std::vector<PeerPtr> leaving_;
  bool draining_ = false;
  net::Time next_state_at_{};
};

}  // namespace stackrun::rooms
