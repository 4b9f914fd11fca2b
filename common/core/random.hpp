// Seeded random numbers that are the same with every standard library.
#pragma once

#include <cstdint>
#include <utility>

#include "common/core/fields.hpp"

namespace stackrun {

/// The SplitMix64 generator. One raw output reveals the state, so referees publish only small draws.
struct Random {
  std::uint64_t state = 0;
  STACKRUN_FIELDS(state)

  constexpr std::uint64_t next() {
    std::uint64_t mixed = state += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
    return mixed ^ (mixed >> 31);
  }

  /// A number from 0 to `bound` - 1. `bound` must be positive.
  constexpr int below(int bound) { return static_cast<int>(next() % static_cast<std::uint64_t>(bound)); }
  constexpr int between(int low, int high) { return low + below(high - low + 1); }
  constexpr bool percent(int chance) { return below(100) < chance; }

  /// A generator whose draws do not disturb this one's.
  constexpr Random fork() { return {next()}; }

  template <class Range>
  constexpr void shuffle(Range& items) {
    for (int i = static_cast<int>(items.size()) - 1; i > 0; --i) std::swap(items[i], items[below(i + 1)]);
  }
};

}  // namespace stackrun
