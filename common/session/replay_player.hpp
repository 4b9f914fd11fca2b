// Plays a replay as scenes, with pause, speed, seek and single step.
#pragma once

#include "common/session/scene.hpp"
#include "common/wire/replay.hpp"

namespace stackrun::session {

class ReplayPlayer {
 public:
  explicit ReplayPlayer(wire::Replay replay);
  ReplayPlayer(const ReplayPlayer&) = delete;
  ReplayPlayer& operator=(const ReplayPlayer&) = delete;

  const wire::Replay& replay() const { return replay_; }
  Tick tick() const { return cursor_.tick(); }
  const wire::Replica& match() const { return cursor_.match(); }
  bool at_end() const { return tick() >= replay_.last_tick; }

  /// Moves on by a time, which the caller has multiplied by its speed. To pause, do not call it.
  void play(double seconds);
  /// Jumps to a tick, either way, with no cues. One tick on or back is a single step.
  void seek(Tick target);
  Scene scene();

 private:
  void step();

  wire::Replay replay_;
  wire::ReplayCursor cursor_;
  std::vector<modes::World> before_;
  double blend_ = 1;
  std::vector<Cues> cues_;
  int checkpoint_ticks_;
  std::vector<wire::ReplayCursor>
      checkpoints_;  ///< One every `checkpoint_ticks_`, as far as has been played.
};

}  // namespace stackrun::session
