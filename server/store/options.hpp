// The bounds on what a server stores.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>

namespace stackrun::store {

inline std::int64_t system_unix_time() {
  return std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
}

struct Options {
  /// Past this, replays that hold no record are deleted.
  std::int64_t replay_budget_bytes = std::int64_t{1024} * 1024 * 1024;
  /// Past this, matches leave the history.
  std::int64_t max_matches = 1'000'000;
  /// Past this, a newcomer plays without a profile, unless an unused one can go.
  std::int64_t max_profiles = 200'000;
  /// Past this, a newcomer gets no profile until they have played a match.
  int new_profiles_per_address_per_hour = 256;
  bool in_memory =
      false;  ///< For simulations: the data folder is not touched, and nothing outlives the store.
  bool own_thread = true;  ///< Otherwise the store works only in `Store::run_pending`.
  std::function<std::int64_t()> unix_time = system_unix_time;
};

}  // namespace stackrun::store
