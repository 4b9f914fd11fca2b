// The numbers that give movement its feel. Speeds are pixels per tick.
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
  int ledge_grace_ticks = 0;
  int press_buffer_ticks = 0;
  int corner_slip_px = 0;
  int ceiling_rebound_percent = 0;

  Fixed wall_slide_speed;  ///< At first; it rises to `fall_speed` over `wall_slide_ticks`.
  int wall_slide_ticks = 0;
  Fixed wall_jump_speed;
  int wall_jump_reach_px = 0;
  int steer_lock_ticks = 0;
  int wall_grace_ticks = 0;  ///< Touching a wall allows an ordinary jump for this long.

  Fixed dash_speed;
  Fixed dash_end_speed;
  int dash_ticks = 0;
  int dash_rest_ticks = 0;  ///< From the end of one dash to the start of the next.

  Fixed head_bounce_speed;
  Fixed spring_speed;
};

inline constexpr Tuning modern_tuning = {
    .run_speed = Fixed::per_second(90),
    .run_acceleration = Fixed::per_second_squared(1000),
    .braking = Fixed::per_second_squared(1000),
    .overspeed_decay = Fixed::per_second_squared(400),
    .air_control_percent = 65,
    .ice_control_percent = 30,
    .gravity = Fixed::per_second_squared(900),
    .apex_speed = Fixed::per_second(40),
    .fall_speed = Fixed::per_second(160),
    .fast_fall_speed = Fixed::per_second(240),
    .jump_speed = Fixed::per_second(105),
    .jump_boost = Fixed::per_second(40),
    .jump_hold_ticks = 12,
    .ledge_grace_ticks = 6,
    .press_buffer_ticks = 5,
    .corner_slip_px = 4,
    .wall_slide_speed = Fixed::per_second(20),
    .wall_slide_ticks = 72,
    .wall_jump_speed = Fixed::per_second(130),
    .wall_jump_reach_px = 3,
    .steer_lock_ticks = 10,
    .dash_speed = Fixed::per_second(240),
    .dash_end_speed = Fixed::per_second(160),
    .dash_ticks = 9,
    .dash_rest_ticks = 3,
    .head_bounce_speed = Fixed::per_second(140),
    .spring_speed = Fixed::per_second(185),
};

inline constexpr Tuning classic_tuning = {
    .run_speed = Fixed::whole(3),
    .run_acceleration = max_speed,
    .overspeed_decay = max_speed,
    .speed_kept_percent = 80,
    .gravity = Fixed::ratio(3, 10),
    .jump_speed = Fixed::whole(6) - Fixed::ratio(3, 10),  // Gravity acts once before the first move.
    .ledge_grace_ticks = 6,
    .press_buffer_ticks = 5,
    .ceiling_rebound_percent = 100,
    .wall_grace_ticks = 240,
    .head_bounce_speed = Fixed::whole(5),
    .spring_speed = Fixed::whole(8),
};

}  // namespace stackrun::platformer
