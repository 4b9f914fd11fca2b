// The numbers that make up Climb's rules. docs/climb.md says what they add up to.
#pragma once

#include "common/core/fixed.hpp"

namespace stackrun::climb {

inline constexpr int max_teams = 4;
inline constexpr int max_runners = 3;
inline constexpr int min_team_size = 2;
inline constexpr int max_team_size = 1 + max_runners;
inline constexpr int max_players = max_teams * max_team_size;

/// A jump clears one cell, and a jump with a dash four.
inline constexpr int cell_px = 16;
/// The lift stops here, so the lava always catches up.
inline constexpr int top_floor_row = 960;

// The lift. One charge raises it by one row.
inline constexpr int lift_call_rows = 9;  ///< It rises while a runner stands this far above its floor.
inline constexpr int lift_row_ticks = 20;
inline constexpr int max_charge = 12;
inline constexpr int starting_charge = 2;
inline constexpr int free_charge_ticks = 8 * ticks_per_second;  ///< For each charge that comes by itself.
inline constexpr int charge_per_line = 2;
inline constexpr int charge_per_gem = 1;
inline constexpr int charge_per_mishap = 1;

// The builder's piece.
inline constexpr int drop_warning_ticks = 40;
inline constexpr int drop_margin_px = 2;  ///< A runner this near to a drop's path counts as in it.
inline constexpr int soft_drop_factor_over_runner = 2;
inline constexpr int crush_nudge_px = 5;
inline constexpr int collapse_to_rows = 6;  ///< What is left of a stack that has topped out.

// Runners.
inline constexpr int respawn_ticks = 2 * ticks_per_second;
inline constexpr int walled_in_ticks = 50;
inline constexpr int protection_ticks = ticks_per_second;  ///< From rubble, after a respawn.
inline constexpr int mark_ticks = 4 * ticks_per_second;

// Items.
inline constexpr int item_gap_ticks = 2 * ticks_per_second;
inline constexpr int item_life_ticks = 6 * ticks_per_second;
inline constexpr int item_px = 10;
inline constexpr int frost_px = 3 * cell_px;

// Lava and rubble.
inline constexpr int lava_lag_px = 3 * cell_px / 2;  ///< It is never further below the lift's floor.
inline constexpr int lava_per_line_px = cell_px;
inline constexpr int drowning_ticks = 3 * ticks_per_second;
inline constexpr int rubble_warning_ticks = 50;
inline constexpr int rubble_gap_ticks = 40;
inline constexpr int stray_rubble_ticks = 10 * ticks_per_second;
inline constexpr int max_rubble_due = 8;
inline constexpr int rubble_start_row = 21;
inline constexpr int rubble_px = 12;
inline constexpr int rubble_fall_px = 6;  ///< In each tick.

/// How far the lava rises by itself in one tick: 1 px/s at first, 7 after two minutes and 25 after four.
constexpr Fixed lava_speed(Tick now) {
  const int seconds = std::clamp(now.count / ticks_per_second, 0, 1200);
  return Fixed::per_second(1) + Fixed::per_second_squared(seconds * seconds / 40);
}

}  // namespace stackrun::climb
