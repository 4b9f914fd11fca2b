// Tells a room's members about its match, in as few packets as keep it responsive.
#pragma once

#include "common/wire/match_log.hpp"
#include "server/rooms/state_sender.hpp"

namespace stackrun::rooms {

/// How long a player's updates may wait for a packet when that player can predict all of them.
inline constexpr int heartbeat_ticks = 24;
/// The fastest that batches go out: 20 a second.
inline constexpr int batch_ticks = 3;

class Broadcaster {
 public:
  Broadcaster(modes::Match& match, const wire::EncodedLevelPtr& level, Roster& roster);

  /// A world changed in a way that only this seat's client could predict; with no seat, that none could.
  void note_change(std::optional<int> seat);
  /// Sends whatever the last `ticks` have made due. Gives how many more may pass before the one that sends
  /// next.
  int end_ticks(Tick now, int ticks);

  /// Brings the stream up to the worlds' present state, as a keyframe or a snapshot needs.
  void publish();
  /// For everybody and for the replay. It is never dropped.
  void broadcast(const pb::ServerMessage& message);
  /// For one seat's client, in order with its updates. A snapshot replaces it if that client lags.
  void send_to_seat(int seat, const pb::ServerMessage& message, bool urgent);
  void flush_soon(int seat);
  void send_keyframe(Member& member, int world);

  wire::MatchLog& log() { return log_; }
  const wire::MatchLog& log() const { return log_; }

 private:
  int batch_period_ticks() const;
  void stream(std::string_view frame);
  pb::ServerMessage keyframe(int world);

  const modes::Match& match_;
  Roster& roster_;
  wire::MatchLog log_;
  bool has_changes_ = false;
  std::optional<int> change_source_;  ///< The one seat that all of the changes came from, if it is so.
  int ticks_since_publishing_ = 0;
  int keyframes_sent_ = 0;
  StateSender state_sender_;
};

}  // namespace stackrun::rooms
