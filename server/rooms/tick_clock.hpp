// When a room's ticks are due.
#pragma once

#include "common/core/tick.hpp"
#include "common/net/time.hpp"

namespace stackrun::rooms {

/// Deadlines come from a count of ticks, never from the previous wake, so they do not drift. All clocks of
/// one phase share their deadlines, so that a loop wakes once for all of its rooms.
class TickClock {
 public:
  static constexpr net::Time tick_time = net::Time(std::chrono::seconds(1)) / ticks_per_second;

  /// The first tick is due at the next point of the grid.
  void start(net::Time now, net::Time phase) {
    phase_ = phase;
    index_ = (now - phase) * ticks_per_second / std::chrono::seconds(1) + 1;
  }

  net::Time due() const { return phase_ + net::Time(std::chrono::seconds(index_)) / ticks_per_second; }

  /// Gives whether a tick is due, and counts it as played. After a long sleep of the whole machine, the
  /// missed time is skipped instead.
  bool take(net::Time now) {
    if (now - due() > max_backlog) start(now - tick_time, phase_);
    if (now < due()) return false;
    ++index_;
    return true;
  }

 private:
  static constexpr net::Time max_backlog = std::chrono::seconds(2);

  net::Time phase_{};
  std::int64_t index_ = 0;
};

}  // namespace stackrun::rooms
