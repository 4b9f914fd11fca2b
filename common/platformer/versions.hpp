// The versions of the platformer's rules, and how they differ. A row that has been released never changes.
#pragma once

#include <array>

#include "common/platformer/tuning.hpp"

namespace stackrun::platformer {

enum class Version { v1 = 1, v2, newest = v2 };

struct Behaviour {
  Tuning modern;
  Tuning classic;
  bool jumps_lift_crates = false;      ///< Otherwise a crate overhead is a ceiling.
  bool respawns_safely = false;        ///< Otherwise a runner respawns exactly at its spawn or checkpoint.
  bool standing_runners_stomp = true;  ///< A head that rises into a standing runner's feet is stomped.
  /// A stomp scores only for a player who has used a movement key within this long; 0 for any player.
  int idle_timeout_ticks = 0;
};

inline constexpr Tuning modern_tuning_v1 = {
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
    .coyote_ticks = 6,
    .press_buffer_ticks = 5,
    .corner_correction_px = 4,
    .wall_slide_speed = Fixed::per_second(20),
    .wall_slide_ticks = 72,
    .wall_jump_speed = Fixed::per_second(130),
    .wall_jump_reach_px = 3,
    .steer_lock_ticks = 10,
    .dash_speed = Fixed::per_second(240),
    .dash_end_speed = Fixed::per_second(160),
    .dash_ticks = 9,
    .dash_cooldown_ticks = 3,
    .head_bounce_speed = Fixed::per_second(140),
    .spring_speed = Fixed::per_second(185),
};

inline constexpr Tuning classic_tuning_v1 = {
    .run_speed = Fixed::whole(3),
    .run_acceleration = max_speed,
    .overspeed_decay = max_speed,
    .speed_kept_percent = 80,
    .gravity = Fixed::ratio(3, 10),
    .jump_speed = Fixed::whole(6) - Fixed::ratio(3, 10),  // Gravity acts once before the first move.
    .coyote_ticks = 6,
    .press_buffer_ticks = 5,
    .ceiling_rebound_percent = 100,
    .wall_coyote_ticks = 240,
    .head_bounce_speed = Fixed::whole(5),
    .spring_speed = Fixed::whole(8),
};

inline constexpr Behaviour behaviour_v1 = {.modern = modern_tuning_v1, .classic = classic_tuning_v1};

inline constexpr Behaviour behaviour_v2 = [] {
  Behaviour behaviour = behaviour_v1;
  for (Tuning* tuning : {&behaviour.modern, &behaviour.classic}) {
    tuning->platform_boost_ticks = 10;
    tuning->drops_through_one_way = true;
  }
  behaviour.modern.ground_dash_cooldown_ticks = 12;
  behaviour.jumps_lift_crates = true;
  behaviour.respawns_safely = true;
  behaviour.standing_runners_stomp = false;
  behaviour.idle_timeout_ticks = 3 * ticks_per_second;
  return behaviour;
}();

inline constexpr std::array behaviours = {behaviour_v1, behaviour_v2};
static_assert(behaviours.size() == static_cast<std::size_t>(Version::newest));

constexpr const Behaviour& behaviour_of(Version version) { return behaviours[static_cast<int>(version) - 1]; }

}  // namespace stackrun::platformer
