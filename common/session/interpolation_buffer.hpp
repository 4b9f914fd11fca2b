// Shows somebody else's world from a small buffer of what the server confirmed. Nothing is predicted.
#pragma once

#include <deque>

#include "common/session/scene.hpp"
#include "common/wire/update.hpp"

namespace stackrun::session {

/// The buffer sizes itself: an underrun adds delay, and delay beyond the largest recent batch speeds it up.
class InterpolationBuffer {
 public:
  explicit InterpolationBuffer(const modes::World& world) : before_(world), after_(world) {}

  void add(const wire::Change& change);
  ShownWorld show(double ticks_passed, Cues& cues);

 private:
  void step(Cues& cues);

  modes::World before_;
  modes::World after_;
  std::deque<wire::Change> changes_;
  int buffered_ticks_ = 0;
  int arrived_ticks_ = 0;  ///< Since the last frame.
  double batch_ticks_ = 0;
  double blend_ = 1;
};

}  // namespace stackrun::session
