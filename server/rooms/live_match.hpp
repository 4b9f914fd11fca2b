// A match being played over the network: it steps each world by the right clock.
#pragma once

#include "server/rooms/broadcaster.hpp"
#include "server/rooms/input_queue.hpp"

namespace stackrun::rooms {

class LiveMatch {
 public:
  struct Start {
    std::uint32_t number = 0;  ///< Tells this match's input from that of earlier ones.
    std::uint64_t seed = 0;
    int countdown_ticks = 0;
    wire::EncodedLevelPtr level;  ///< The setup's.
  };

  /// The roster's seats must already have their numbers in `setup`. Sends everybody a snapshot.
  LiveMatch(const modes::Setup& setup, const Start& start, Roster& roster);

  /// Advances the room's clock by one tick, and gives whether it played. A tick that nobody waits for is put
  /// off and played with a later one, because fetching a room into the caches costs more than playing it.
  bool tick();

  /// Throws ProtocolError. Input for an earlier match, or from a spectator, is ignored.
  void receive(const Member& member, const pb::InputBatch& batch, net::Time time);
  void receive(const Member& member, const pb::Press& press, net::Time time);
  void send_snapshot(Member& member);
  void send_keyframe(Member& member, std::uint32_t world);

  void join(Member& member);
  void leave(const Member& member);
  /// Lets go of the member's keys and waiting input, before a new session takes their seats.
  void forget_input(const Member& member);
  void set_paused(bool paused);

  /// Plays all the input that has arrived, before the match is stopped. That may finish it.
  void settle();
  /// Whether a run has finished, or the recording has grown long, since `progress` was last called.
  bool has_unsaved_progress() const;
  /// What should be kept of the running match.
  PlayedMatch progress();
  bool is_at_length_limit() const;
  bool has_pressed(int seat) const { return inputs_[seat].has_pressed(); }
  /// Sends the results, or `stopped`, and gives what should be kept.
  PlayedMatch end(const std::optional<pb::Results>& results);

  const modes::MatchState& state() const { return match_.state(); }
  Tick clock() const { return clock_; }
  bool paused() const { return paused_; }
  bool ended() const { return ended_; }

 private:
  /// The tick that is played next. It is behind `clock_` while ticks are put off.
  Tick now() const { return state().now - countdown_ticks_; }
  void play_by(Tick tick) { due_ = std::min(due_, tick); }
  void play_tick();
  InputQueue* inputs_of(const Member& member, std::uint32_t own_seat);
  void open_seat(int seat, const Member& member);
  void route_events();
  void step_shared_world();
  void step_own_world(int seat);
  void play_own_world(int seat, Tick played, Tick target);
  void settle_own_world(int seat);
  PlayedMatch describe() const;
  void report_timing();
  void broadcast_standings();
  void resync_lagging_members();
  void send_snapshot(Member& member, const wire::SharedBytes& shared_part);
  /// Encoded, without the level and the receiver's own seats.
  wire::SharedBytes snapshot();

  Tick clock_;  ///< The room's next tick.
  Tick due_;    ///< The first tick that cannot be put off.
  bool paused_ = false;
  bool ended_ = false;
  bool shared_;  ///< Whether the one world follows the room's clock.
  std::uint32_t number_;
  int countdown_ticks_;
  std::vector<InputQueue> inputs_;  ///< By seat.
  modes::Match match_;
  Roster& roster_;
  Broadcaster broadcaster_;
  std::vector<std::string> identities_;                    ///< By seat. They stay when a player leaves.
  std::vector<std::optional<std::int64_t>> saved_scores_;  ///< By seat.
  wire::EncodedLevelPtr level_;
  bool had_input_ = false;  ///< From a seat that has since been left.
  std::vector<int> broadcast_places_;
  pb::ServerMessage ending_;
};

}  // namespace stackrun::rooms
