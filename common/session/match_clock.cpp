#include "common/session/match_clock.hpp"

#include <algorithm>
#include <utility>

namespace stackrun::session {
namespace {

/// The safety margin: even the latest input batch of a second should arrive this early.
constexpr int spare_ticks = 1;
/// A player's own clock is left alone while it is this near, so that their rhythm is not disturbed.
constexpr int own_clock_slack_ticks = 2;
/// An error up to this is corrected by running slightly fast or slow; a larger one by jumping or waiting.
constexpr int gentle_error_ticks = 12;
constexpr int gentle_divisor = 16;
constexpr int max_error_ticks = 600;

}  // namespace

MatchClock::MatchClock(modes::Clock kind, Tick room_tick, net::Time round_trip, net::Time now)
    : kind_(kind), position_(room_tick.count * units_per_tick), last_advanced_(now) {
  position_ += kind == modes::Clock::room ? units(round_trip) + (spare_ticks + 1) * units_per_tick
                                          : units(round_trip) / 2;
}

void MatchClock::advance(net::Time now, bool paused) {
  const std::int64_t passed = units(now - std::exchange(last_advanced_, now));
  if (paused) return;
  position_ += passed;
  const std::int64_t error = goal_ - shifted_;
  if (std::abs(error) > gentle_error_ticks * units_per_tick || position_ < 0) {
    shift(std::max(error, -passed));
  } else {
    shift(std::clamp(error, -passed / gentle_divisor, passed / gentle_divisor));
  }
}

void MatchClock::shift(std::int64_t by) {
  position_ += by;
  shifted_ += by;
}

void MatchClock::reach(Tick tick) {
  const std::int64_t behind = tick.count * units_per_tick - position_;
  if (behind <= 0) return;
  // As a shift, so that a report on an earlier mark does not make up the same lateness again.
  shift(behind);
  goal_ = std::max(goal_, shifted_);
  for (std::int64_t& wanted : wanted_) wanted = std::max(wanted, shifted_);
}

void MatchClock::note_sent(Tick mark) {
  shifted_when_sent_[static_cast<unsigned>(mark.count) % shifted_when_sent_.size()] = shifted_;
}

void MatchClock::apply_timing_report(Tick mark, int ticks_early, net::Time round_trip) {
  const bool shared = kind_ == modes::Clock::room;
  const std::int64_t wanted_early = shared ? spare_ticks : -units(round_trip) / 2 / units_per_tick - 1;
  std::int64_t error_ticks =
      std::clamp<std::int64_t>(wanted_early - ticks_early, -max_error_ticks, max_error_ticks);
  if (!shared && std::abs(error_ticks) <= own_clock_slack_ticks) error_ticks = 0;

  const std::int64_t then = shifted_when_sent_[static_cast<unsigned>(mark.count) % shifted_when_sent_.size()];
  wanted_[reports_++ % wanted_.size()] = then + error_ticks * units_per_tick;
  auto sorted = wanted_;
  std::ranges::sort(sorted);
  goal_ = sorted[sorted.size() / 2];
}

Tick MatchClock::tick() const {
  const std::int64_t whole = position_ / units_per_tick - (position_ % units_per_tick < 0 ? 1 : 0);
  return {static_cast<std::int32_t>(std::min<std::int64_t>(whole, (1 << 30) - 1))};
}

}  // namespace stackrun::session
