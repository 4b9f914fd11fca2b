// What a server counts about itself. Any thread may read or add.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <string_view>

#include "common/net/time.hpp"

namespace stackrun::rooms {

/// Why the server ended a connection or turned it away.
enum class Drop { closed, silent, not_reading, protocol, flood, refused, limit, removed, last = removed };

inline constexpr std::array<std::string_view, static_cast<int>(Drop::last) + 1> drop_names = {
    "closed", "silent", "not_reading", "protocol", "flood", "refused", "limit", "removed"};

struct Metrics {
  using Count = std::atomic<std::int64_t>;

  /// The upper bounds of the buckets of `lateness`. One more bucket takes the rest.
  static constexpr std::array<std::int64_t, 9> lateness_bounds_us = {250,   500,    1'000,  2'000,  4'000,
                                                                     8'000, 16'000, 64'000, 256'000};

  Count players;  ///< Connections that have been welcomed and are still open.
  Count rooms;
  Count matches_finished;
  Count room_faults;  ///< Rooms that ended because of a fault in the server.
  Count bytes_sent;
  Count bytes_received;
  Count desyncs;     ///< Addresses that asked for a keyframe, each counted once an hour at most.
  Count bot_lag_us;  ///< How long the latest frame of all bots took beyond a tick.
  std::array<Count, drop_names.size()> drops;
  /// Room ticks, by the time from their deadline to their last send to a player. The buckets are not
  /// cumulative.
  std::array<Count, lateness_bounds_us.size() + 1> lateness;
  Count lateness_sum_us;

  void count_drop(Drop reason) { ++drops[static_cast<int>(reason)]; }

  void count_lateness(net::Time late) {
    std::size_t bucket = 0;
    while (bucket < lateness_bounds_us.size() && late.count() > lateness_bounds_us[bucket]) ++bucket;
    ++lateness[bucket];
    lateness_sum_us += late.count();
  }
};

}  // namespace stackrun::rooms
