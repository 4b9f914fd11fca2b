// A player's own settings for how held keys move a piece.
#pragma once

#include <cstdint>

#include "common/core/fields.hpp"
#include "common/tetris/versions.hpp"

namespace stackrun::tetris {

/// A replay leaves out the settings that were added after it, so a released default never changes.
struct Handling {
  static constexpr int instant = 0;

  std::int32_t das_ms = 167;           ///< How long a direction is held before it repeats.
  std::int32_t arr_ms = 33;            ///< The time between repeats; 0 goes to the wall.
  std::int32_t soft_drop_factor = 20;  ///< Times gravity, or `instant`.
  std::int32_t das_cut_ms = 0;         ///< Auto-shift pauses this long after a rotation or a new piece.
  bool reversal_drops_charge = false;
  bool guard_hard_drop = true;    ///< Ignore hard drop just after a piece locks by timer.
  bool soft_drop_first = false;   ///< Within a tick, soft drop comes before auto-shift.
  bool guard_soft_drop = false;   ///< Soft drop must be pressed again for each new piece.
  bool initial_hold = false;      ///< Hold that is held as a piece spawns swaps it.
  bool initial_rotation = false;  ///< A rotation key that is held as a piece spawns rotates it.
  STACKRUN_FIELDS(das_ms, arr_ms, soft_drop_factor, das_cut_ms, reversal_drops_charge, guard_hard_drop,
                  soft_drop_first, since<Version::v2>(guard_soft_drop), since<Version::v2>(initial_hold),
                  since<Version::v2>(initial_rotation))

  bool operator==(const Handling&) const = default;

  /// The nearest settings that the rules allow.
  Handling clamped() const;
  bool valid() const { return *this == clamped(); }
};

}  // namespace stackrun::tetris
