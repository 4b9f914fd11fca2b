// One seed of the soak test: a room whose clients suffer random network faults.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace stackrun::sim {

struct SoakCase {
  std::uint64_t seed = 1;  ///< Chooses the mode, the rules, the players and every fault.
  std::optional<int> desync_at_tick;
};

struct SoakResult {
  std::string mode;
  std::string failure;  ///< Empty if every invariant held.
  std::int64_t hashes_checked = 0;
  int matches = 0;
  int faults = 0;  ///< Joins, leaves, cuts, stalls and garbled frames.
};

SoakResult soak(const SoakCase& chosen);

}  // namespace stackrun::sim
