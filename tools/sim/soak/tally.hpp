// How much happened in evenings, so that a check that never had anything to look at shows.
#pragma once

#include <cstdint>

namespace stackrun::sim {

struct Tally {
  std::int64_t runs = 0;  ///< That had to be saved.
  std::int64_t record_replays = 0;
  std::int64_t series_points = 0;
  std::int64_t ratings = 0;  ///< That a duel moved.
  std::int64_t unrated_duels = 0;
  std::int64_t timed_starts = 0;  ///< Of quick-play rooms, after a ready player had waited long.
  std::int64_t kicks = 0;
  std::int64_t full_shares = 0;  ///< Refusals of a place or a bot to an address that had all it may.
  std::int64_t crashes = 0;
  std::int64_t seats_taken_back = 0;  ///< After a crash.

  bool operator==(const Tally&) const = default;
};

}  // namespace stackrun::sim
