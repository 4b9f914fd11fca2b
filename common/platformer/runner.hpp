// A runner's movement among any solids: running, jumping, walls and the dash.
#pragma once

#include <cstdint>

#include "common/platformer/body.hpp"
#include "common/platformer/controls.hpp"
#include "common/platformer/events.hpp"
#include "common/platformer/tuning.hpp"

namespace stackrun::platformer {

inline constexpr int runner_width_px = 6;
inline constexpr int runner_height_px = 11;

enum class Stance : std::uint8_t { air, ground, wall_slide, dash, last = dash };

struct Runner {
  Body body = {.box = {0, 0, runner_width_px, runner_height_px}};
  Stance stance = Stance::air;
  bool faces_left = false;
  bool has_dash = true;
  bool bounced = false;               ///< This rise came from a head or a spring, and needs no key held.
  std::uint8_t grace_ticks = 0;       ///< While it runs, a jump needs no floor.
  std::uint8_t jump_wish_ticks = 0;   ///< While it runs, an early press still counts.
  std::uint8_t dash_wish_ticks = 0;   ///< The same for the dash.
  std::uint8_t rise_ticks = 0;        ///< While it runs, a held jump keeps its speed.
  std::uint8_t steer_lock_ticks = 0;  ///< While it runs, the runner steers the way it faces.
  std::uint8_t dash_ticks = 0;        ///< Until the next dash may start.
  std::uint8_t slid_ticks = 0;        ///< Spent on walls since the last jump or floor.
  STACKRUN_FIELDS(body, stance, faces_left, has_dash, bounced, grace_ticks, jump_wish_ticks, dash_wish_ticks,
                  rise_ticks, steer_lock_ticks, dash_ticks, slid_ticks)

  constexpr bool valid() const {
    return body.box.width == runner_width_px && body.box.height == runner_height_px;
  }
  constexpr int facing() const { return faces_left ? -1 : 1; }
};

/// What hazards test: a little less than the runner, so that a graze is forgiven.
constexpr Box hurt_box(const Box& box) { return box.grown(-1); }

enum class Action : std::uint8_t { none, jump, wall_jump, dash };

/// What a runner did in one tick. It went sideways from `start` to `turn`, and then up or down.
struct Stride {
  Box start;
  Box turn;
  Action action = Action::none;
  Fixed landing_speed;  ///< Zero unless it landed.
};

/// What a runner feels around it. Sides are -1 for left, 1 for right and 0 for neither.
struct Senses {
  Surface floor = Surface::none;
  int wall_side = 0;  ///< The nearest wall with grip. One that is not touched counts only for a jump.
  bool touches_wall = false;
};

/// The part of a tick before moving: timers, steering, gravity, and a held or new jump or dash.
Action choose_speed(Runner& runner, const Controls& controls, const Tuning& tuning, const Senses& senses);

/// Throws a runner upwards, off a head or a spring, and gives its dash back.
void bounce(Runner& runner, const Tuning& tuning, Fixed speed);

/// Gives the cues for what a runner has just done.
void report_stride(const Runner& runner, const Stride& stride, int player, Tick tick, Cues& cues);

namespace detail {

template <Solids S>
Senses sense(const Runner& runner, const S& solids, int wall_reach_px) {
  const Box& box = runner.body.box;
  if (runner.body.speed.y >= Fixed{}) {
    if (const Surface floor = solids.contact(box, one_down); floor != Surface::none) return {.floor = floor};
  }
  for (int gap_px = 0; gap_px < wall_reach_px; ++gap_px) {
    for (const int side : {runner.facing(), -runner.facing()}) {
      const Surface wall = solids.contact(box.moved({side * gap_px, 0}), {side, 0});
      if (wall == Surface::firm || wall == Surface::ice) return {Surface::none, side, gap_px == 0};
    }
  }
  return {};
}

/// Moves a body that only clips a corner around it, but never against its own speed across the axis.
template <Solids S>
bool slip_past_corner(Body& body, const S& solids, Axis axis, int reach_px) {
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

/// Moves by one tick's speed, and gives true if something that it could not slip past stopped it.
template <Axis axis, Solids S>
bool advance(Body& body, const S& solids, int slip_px) {
  const Fixed speed = part(body.speed, axis);
  const Box start = body.box;
  if (!move_until_hit<axis>(body, solids, speed)) return false;
  const Fixed covered = Fixed::whole(std::abs(body.box.x - start.x + body.box.y - start.y));
  if (!slip_past_corner(body, solids, axis, slip_px)) return true;
  return move_until_hit<axis>(body, solids, std::max(speed.magnitude() - covered, Fixed{}) * speed.sign());
}

}  // namespace detail

/// Plays one tick. The caller clears `controls.pressed` afterwards.
template <Solids S>
Stride step_runner(Runner& runner, const Controls& controls, const Tuning& tuning, const S& solids) {
  Body& body = runner.body;
  const bool may_jump = runner.jump_wish_ticks > 0 || controls.just_pressed(Key::jump);
  const Senses senses = detail::sense(runner, solids, may_jump ? std::max(tuning.wall_jump_reach_px, 1) : 1);
  Stride stride = {.start = body.box, .action = choose_speed(runner, controls, tuning, senses)};

  const bool level_dash = runner.stance == Stance::dash && body.speed.y == Fixed{};
  if (detail::advance<Axis::x>(body, solids, level_dash ? tuning.corner_slip_px : 0)) body.speed.x = {};
  stride.turn = body.box;

  const bool rising = body.speed.y < Fixed{};
  if (!detail::advance<Axis::y>(body, solids, rising ? tuning.corner_slip_px : 0)) return stride;
  if (rising) {
    body.speed.y = -body.speed.y.percent(tuning.ceiling_rebound_percent);
    runner.rise_ticks = 0;
  } else {
    stride.landing_speed = body.speed.y;
    body.speed.y = {};
    if (runner.stance != Stance::dash) runner.stance = Stance::ground;
  }
  return stride;
}

}  // namespace stackrun::platformer
