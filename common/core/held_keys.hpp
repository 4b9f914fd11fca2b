// The buttons that a player holds, kept outside any world so that they outlast a countdown or a pause.
#pragma once

#include <vector>

#include "common/core/input.hpp"
#include "common/core/tick.hpp"

namespace stackrun {

class HeldKeys {
 public:
  /// For a key that goes down before the match has a clock.
  static constexpr Tick before_countdown = {-60 * ticks_per_second};

  void apply(const Input& input, Tick now);
  KeyMask mask() const;

  /// The inputs that tell a world, in its first tick, of the keys that are already down.
  std::vector<Input> inputs_at_start(Tick start) const;
  /// The inputs that update a world which has `known` as down: releases, and then presses of directions. Any
  /// other press would act late.
  std::vector<Input> inputs_to_resync(KeyMask known) const;

 private:
  struct Press {
    Key key;
    Tick tick;
  };

  std::vector<Press> presses_;  ///< Oldest first, because the newer of two directions wins.
};

}  // namespace stackrun
