// Which keys a player holds, and what holding them does under that player's handling.
#pragma once

#include <array>

#include "common/core/input.hpp"
#include "common/tetris/handling.hpp"
#include "common/tetris/rotation.hpp"

namespace stackrun::tetris {

/// Handling works in tenths of a tick, so 167 ms is exactly ten ticks and 10 ms is still less than one.
inline constexpr int tenths_per_tick = 10;
constexpr int tenths_of_ms(int ms) { return (ms * 6 + 5) / 10; }

struct Controls {
  Handling handling;
  KeyMask held = 0;
  std::array<std::int16_t, 2> charge_tenths{};  ///< Left, then right.
  bool right_is_newer = false;
  bool soft_drop_pressed = false;  ///< In this tick, so that a tap shorter than a tick counts.
  std::int16_t cut_tenths = 0;     ///< What is left of the DAS cut.
  bool soft_drop_blocked = false;  ///< Until its next press.
  STACKRUN_FIELDS(handling, held, charge_tenths, right_is_newer, soft_drop_pressed, cut_tenths,
                  since<Version::v2>(soft_drop_blocked))

  bool holds(Key key) const { return (held & mask_of(key)) != 0; }
  /// The sum of the rotation keys that are down. None if no key is, or if they cancel out.
  std::optional<Rotation> held_rotation() const;

  /// Gives true if this is the press of a Tetris key that was up.
  bool apply(const Input& input);
  /// Charges DAS as if the direction had been held so long. Gives true if that is a full charge.
  bool precharge(Key direction, int held_ticks);
  /// Starts the DAS cut.
  void cut_auto_shift();

  /// Call each once a tick. The columns that auto-shift moves, negative to the left.
  int step_auto_shift();
  /// Whether soft drop acts in this tick.
  bool step_soft_drop();

  bool valid() const;
};

}  // namespace stackrun::tetris
