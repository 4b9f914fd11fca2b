// The numbers that define how a runner moves. Speeds are pixels per tick. versions.hpp has the values.
#pragma once

#include "common/core/fixed.hpp"

namespace stackrun::platformer {

/// Nothing moves faster on either axis. A fall of 200 tiles does not reach it.
inline constexpr Fixed max_speed = Fixed::whole(32);

constexpr int px_per_s(Fixed speed) { return (speed.magnitude() * ticks_per_second).rounded(); }

/// A figure that is left at zero turns its move off.
struct Tuning {
  Fixed run_speed;
  Fixed run_acceleration;
  Fixed braking;          ///< With no arrow held.
  Fixed overspeed_decay;  ///< Above `run_speed`, with the arrow held.
  int air_control_percent = 100;
  int ice_control_percent = 100;
  int speed_kept_percent = 100;  ///< Of the sideways speed, each tick.

  Fixed gravity;
  Fixed apex_speed;  ///< Slower than this, a held jump halves gravity.
  Fixed fall_speed = max_speed;
  Fixed fast_fall_speed = max_speed;

  Fixed jump_speed;
  Fixed jump_boost;  ///< Sideways, in the held direction.
  int jump_hold_ticks = 0;
  int coyote_ticks = 0;
  int press_buffer_ticks = 0;
  int corner_correction_px = 0;
  int ceiling_rebound_percent = 0;
  int platform_boost_ticks = 0;  ///< A jump adds the speed of a platform that was left up to this long ago.
  bool drops_through_one_way = false;  ///< With down and jump.

  Fixed wall_slide_speed;  ///< At first; it rises to `fall_speed` over `wall_slide_ticks`.
  int wall_slide_ticks = 0;
  Fixed wall_jump_speed;
  int wall_jump_reach_px = 0;
  int steer_lock_ticks = 0;
  int wall_coyote_ticks = 0;  ///< Touching a wall allows an ordinary jump for this long.

  Fixed dash_speed;
  Fixed dash_end_speed;
  int dash_ticks = 0;
  int dash_cooldown_ticks = 0;         ///< From the end of one dash to the start of the next.
  int ground_dash_cooldown_ticks = 0;  ///< The same for two dashes along the ground, with no jump between.

  Fixed head_bounce_speed;
  Fixed spring_speed;
};

}  // namespace stackrun::platformer
