// A runner's movement among any solids: running, jumping, walls and the dash.
#pragma once

#include <cstdint>

#include "common/platformer/body.hpp"
#include "common/platformer/controls.hpp"
#include "common/platformer/events.hpp"
#include "common/platformer/versions.hpp"

namespace stackrun::platformer {

inline constexpr int runner_width_px = 6;
inline constexpr int runner_height_px = 11;

enum class Stance : std::uint8_t { air, ground, wall_slide, dash, last = dash };

/// A platform's speed along one axis, which a jump adds to its own for as long as the timer runs.
struct Boost {
  Fixed speed;
  std::uint8_t ticks_left = 0;
  STACKRUN_FIELDS(speed, ticks_left)

  constexpr bool valid() const { return speed.limited_to(max_speed) == speed; }
  constexpr Fixed value() const { return ticks_left > 0 ? speed : Fixed{}; }
};

struct Runner {
  Body body = {.box = {0, 0, runner_width_px, runner_height_px}};
  Stance stance = Stance::air;
  bool faces_left = false;
  bool has_dash = true;
  bool bounced = false;                ///< This rise came from a head or a spring, and needs no key held.
  std::uint8_t coyote_ticks = 0;       ///< While it runs, a jump needs no floor.
  std::uint8_t jump_buffer_ticks = 0;  ///< While it runs, an early press still counts.
  std::uint8_t dash_buffer_ticks = 0;  ///< The same for the dash.
  std::uint8_t jump_hold_ticks = 0;    ///< While it runs, a held jump keeps its speed.
  std::uint8_t steer_lock_ticks = 0;   ///< While it runs, the runner steers the way it faces.
  std::uint8_t dash_ticks = 0;         ///< Until the next dash may start.
  std::uint8_t wall_slide_ticks = 0;   ///< Spent on walls since the last jump or floor.
  std::uint8_t ground_dash_ticks = 0;  ///< Until the next dash along the ground may start.
  Boost boost_x;
  Boost boost_y;  ///< Only ever upwards.
  Fixed drift;    ///< The part of the sideways speed that came from a platform. Steering is relative to it.
  STACKRUN_FIELDS(body, stance, faces_left, has_dash, bounced, coyote_ticks, jump_buffer_ticks,
                  dash_buffer_ticks, jump_hold_ticks, steer_lock_ticks, dash_ticks, wall_slide_ticks,
                  since<Version::v2>(ground_dash_ticks), since<Version::v2>(boost_x),
                  since<Version::v2>(boost_y), since<Version::v2>(drift))

  constexpr bool valid() const {
    return body.box.width == runner_width_px && body.box.height == runner_height_px &&
           drift.limited_to(max_speed) == drift;
  }
  constexpr int facing() const { return faces_left ? -1 : 1; }
};

/// The hitbox for hazards. It is 1 px smaller on each side than the runner, so that a graze does not kill.
constexpr Box hurt_box(const Box& box) { return box.grown(-1); }

enum class Action : std::uint8_t { none, jump, wall_jump, dash, drop_through };

/// What a runner did in one tick. It went sideways from `start` to `after_x`, and then up or down.
struct Motion {
  Box start;
  Box after_x;
  Action action = Action::none;
  Fixed landing_speed;  ///< Zero unless it landed.
};

/// The floor and the wall that a runner touches. Sides are -1 for left, 1 for right and 0 for neither.
struct Contacts {
  Surface floor = Surface::none;
  int wall_side = 0;  ///< The nearest wall with grip. One that is not touched counts only for a jump.
  bool touches_wall = false;
  bool floor_is_one_way = false;  ///< Known only while down is held.
  FixedVector speed;              ///< Of the floor, or else of the wall.
};

/// Solids that can also tell the speed of whatever is in the way of a step. It is zero if nothing is.
template <class T>
concept MovingSolids = Solids<T> && requires(const T& solids, Box box, Point step) {
  { solids.contact_speed(box, step) } -> std::same_as<FixedVector>;
};

/// Whether nothing but one-way tiles holds up a box that is on a floor.
template <Solids S>
bool only_one_way_below(const Box& box, const S& solids) {
  return !solids.overlaps(box.moved(one_down));
}

/// The part of a tick before moving: timers, steering, gravity, and a held or new jump or dash.
Action choose_speed(Runner& runner, const Controls& controls, const Tuning& tuning, const Contacts& contacts);

/// Throws a runner upwards, off a head or a spring, and gives its dash back.
void bounce(Runner& runner, const Tuning& tuning, Fixed speed);

/// Gives the cues for what a runner has just done.
void emit_motion_cues(const Runner& runner, const Motion& motion, int player, Tick tick, Cues& cues);

namespace detail {

template <MovingSolids S>
Contacts find_contacts(const Runner& runner, const Controls& controls, const Tuning& tuning,
                       const S& solids) {
  const Box& box = runner.body.box;
  const auto speed_of = [&](const Box& from, Point step) {
    return tuning.platform_boost_ticks > 0 ? solids.contact_speed(from, step) : FixedVector{};
  };
  // A rising runner is on a floor only if that rises at least as fast.
  const FixedVector floor_speed = speed_of(box, one_down);
  if (runner.body.speed.y >= std::min(floor_speed.y, Fixed{})) {
    if (const Surface floor = solids.contact(box, one_down); floor != Surface::none) {
      return {.floor = floor,
              .floor_is_one_way = controls.vertical() > 0 && only_one_way_below(box, solids),
              .speed = floor_speed};
    }
  }
  const bool may_jump = runner.jump_buffer_ticks > 0 || controls.just_pressed(Key::jump);
  const int wall_reach_px = may_jump ? std::max(tuning.wall_jump_reach_px, 1) : 1;
  for (int gap_px = 0; gap_px < wall_reach_px; ++gap_px) {
    for (const int side : {runner.facing(), -runner.facing()}) {
      const Box from = box.moved({side * gap_px, 0});
      const Surface wall = solids.contact(from, {side, 0});
      if (wall != Surface::firm && wall != Surface::ice) continue;
      return {.wall_side = side, .touches_wall = gap_px == 0, .speed = speed_of(from, {side, 0})};
    }
  }
  return {};
}

/// Moves a body that only clips a corner around it, but never against its own speed across the axis.
template <Solids S>
bool correct_corner(Body& body, const S& solids, Axis axis, int reach_px) {
  const Axis across = axis == Axis::x ? Axis::y : Axis::x;
  const Point ahead = along(axis, part(body.speed, axis).sign());
  for (const int side : {-1, 1}) {
    if (part(body.speed, across).sign() == -side) continue;
    Box box = body.box;
    for (int px = 0; px < reach_px && try_step(box, solids, along(across, side)); ++px) {
      if (solids.contact(box, ahead) != Surface::none) continue;
      body.box = box;
      return true;
    }
  }
  return false;
}

/// Moves by one tick's speed, and gives true if something stopped it that corner correction could not avoid.
template <Axis axis, Solids S>
bool advance(Body& body, const S& solids, int correction_px) {
  const Fixed speed = part(body.speed, axis);
  const Box start = body.box;
  if (!move_until_hit<axis>(body, solids, speed)) return false;
  const Fixed covered = Fixed::whole(std::abs(body.box.x - start.x + body.box.y - start.y));
  if (!correct_corner(body, solids, axis, correction_px)) return true;
  return move_until_hit<axis>(body, solids, std::max(speed.magnitude() - covered, Fixed{}) * speed.sign());
}

}  // namespace detail

/// The first half of a tick: chooses the speed, and moves sideways.
template <MovingSolids S>
Motion step_sideways(Runner& runner, const Controls& controls, const Tuning& tuning, const S& solids) {
  Body& body = runner.body;
  const Contacts contacts = detail::find_contacts(runner, controls, tuning, solids);
  Motion motion = {.start = body.box, .action = choose_speed(runner, controls, tuning, contacts)};
  // A one-way tile stops only a step onto its top row of pixels.
  if (motion.action == Action::drop_through) body.box = body.box.moved(one_down);

  const bool level_dash = runner.stance == Stance::dash && body.speed.y == Fixed{};
  if (detail::advance<Axis::x>(body, solids, level_dash ? tuning.corner_correction_px : 0))
    body.speed.x = runner.drift = {};
  motion.after_x = body.box;
  return motion;
}

/// The second half of a tick: moves up or down, and lands or hits a ceiling.
template <Solids S>
void step_vertically(Runner& runner, const Tuning& tuning, const S& solids, Motion& motion) {
  Body& body = runner.body;
  const bool rising = body.speed.y < Fixed{};
  if (!detail::advance<Axis::y>(body, solids, rising ? tuning.corner_correction_px : 0)) return;
  if (rising) {
    body.speed.y = -body.speed.y.percent(tuning.ceiling_rebound_percent);
    runner.jump_hold_ticks = 0;
  } else {
    motion.landing_speed = body.speed.y;
    body.speed.y = {};
    if (runner.stance != Stance::dash) runner.stance = Stance::ground;
  }
}

/// Plays one tick. The caller clears `controls.pressed` afterwards.
template <MovingSolids S>
Motion step_runner(Runner& runner, const Controls& controls, const Tuning& tuning, const S& solids) {
  Motion motion = step_sideways(runner, controls, tuning, solids);
  step_vertically(runner, tuning, solids, motion);
  return motion;
}

}  // namespace stackrun::platformer
