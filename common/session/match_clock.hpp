// The client's clock in a match, adjusted by the server's reports of how early its input arrives.
#pragma once

#include <array>
#include <cstdint>

#include "common/core/tick.hpp"
#include "common/modes/mode.hpp"
#include "common/net/time.hpp"

namespace stackrun::session {

/// For a shared world it runs just far enough ahead that input arrives in time. For a world of one's own it
/// keeps level with the room, which leaves the lag allowance free for stalls. It never goes back.
class MatchClock {
 public:
  MatchClock(modes::Clock kind, Tick room_tick, net::Time round_trip, net::Time now);

  void advance(net::Time now, bool paused);
  /// The room is known to have reached this tick.
  void reach(Tick tick);
  void note_sent(Tick mark);
  void apply_timing_report(Tick mark, int ticks_early, net::Time round_trip);

  /// All ticks before this one are due.
  Tick tick() const;
  /// The same, with the part of the present tick that has passed.
  double ticks() const { return static_cast<double>(position_) / units_per_tick; }

 private:
  static constexpr std::int64_t units_per_tick = 1'000'000;
  static std::int64_t units(net::Time time) { return time.count() * ticks_per_second; }

  void shift(std::int64_t by);

  modes::Clock kind_;
  std::int64_t position_;
  net::Time last_advanced_;
  std::int64_t shifted_ = 0;                           ///< The sum of all adjustments.
  std::array<std::int64_t, 256> shifted_when_sent_{};  ///< By mark.
  /// What `shifted_` should be by each recent report. Their median ignores a stall.
  std::array<std::int64_t, 5> wanted_{};
  std::size_t reports_ = 0;
  std::int64_t goal_ = 0;
};

}  // namespace stackrun::session
