// The queue of garbage lines that rivals have sent, and how attacks cancel them.
#pragma once

#include <cstdint>

#include <boost/container/static_vector.hpp>

#include "common/core/tick.hpp"

namespace stackrun::tetris {

/// Every counter of a valid world is below this, which leaves room to keep counting.
inline constexpr std::int32_t max_count = 1 << 30;
constexpr bool is_count(std::int64_t value) { return value >= 0 && value < max_count; }
/// Adds, unless the sum would reach `max_count`.
constexpr void count_up(std::int32_t& count, int by = 1) {
  count = count + by < max_count ? count + by : count;
}

/// Rows that share a hole.
struct GarbageBatch {
  static constexpr int max_lines = 255;

  std::uint8_t lines = 0;
  std::uint8_t hole = 0;
  Tick ready;  ///< From this tick on it rises after a lock that clears nothing.
  STACKRUN_FIELDS(lines, hole, ready)

  bool valid() const;
};

struct GarbageQueue {
  /// Oldest first. What arrives while this is full is dropped: it already holds more than a board.
  boost::container::static_vector<GarbageBatch, 64> pending;

  // In a duel, attacks that are in flight at the same time cancel line for line. Both sides number their
  // lines from the start, and always cancel the oldest, so these three counts say which of its lines the
  // rival has yet to see.
  std::int32_t sent = 0;
  std::int32_t sent_resolved = 0;  ///< Sent lines that the rival had seen, or that cancelled in flight.
  std::int32_t received = 0;
  STACKRUN_FIELDS(pending, sent, sent_resolved, received)

  int pending_lines() const;
  int ready_lines(Tick now) const;

  /// Counts lines from a duel rival who had received `seen` of ours when sending them. Gives how many are
  /// left after they cancel those of ours that were in flight.
  int cancel_in_flight(int lines, int seen);
  /// Spends an attack on pending lines, oldest first, and counts the rest as sent. Gives that rest.
  int cancel_and_send(int attack);
  /// Removes up to `limit` lines of the oldest batch, which must exist.
  GarbageBatch take(int limit);

  bool valid() const {
    return is_count(sent) && is_count(received) && sent_resolved >= 0 && sent_resolved <= sent;
  }
};

}  // namespace stackrun::tetris
