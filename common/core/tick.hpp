// Game time: a point on a clock that advances sixty times a second.
#pragma once

#include <compare>
#include <concepts>
#include <cstdint>

#include "common/core/fields.hpp"

namespace stackrun {

inline constexpr int ticks_per_second = 60;

/// A moment of a match. Play starts at zero and the countdown is negative. Durations are plain ints
/// whose names end in `_ticks`.
struct Tick {
  std::int32_t count = 0;
  STACKRUN_FIELDS(count)

  constexpr auto operator<=>(const Tick&) const = default;
  constexpr Tick& operator++() {
    ++count;
    return *this;
  }
  friend constexpr Tick operator+(Tick tick, int ticks) { return {tick.count + ticks}; }
  friend constexpr Tick operator-(Tick tick, int ticks) { return {tick.count - ticks}; }
  friend constexpr int operator-(Tick later, Tick earlier) { return later.count - earlier.count; }

  /// About 200 days either way, so that the difference of two valid ticks cannot overflow.
  constexpr bool valid() const { return count > -(1 << 30) && count < (1 << 30); }
};

/// Runs a timer for one tick. It stops at zero.
template <std::unsigned_integral T>
constexpr void count_down(T& ticks) {
  if (ticks > 0) --ticks;
}

}  // namespace stackrun
