// Balls and crates: how they fly and rebound, and how players drag, throw, push and kick them.
#include <utility>

#include "common/platformer/world_solids.hpp"
#include "common/platformer/world_steps.hpp"

namespace stackrun::platformer {
namespace {

constexpr int crate_rebound_percent = 75;
constexpr Fixed crate_rest_speed = Fixed::per_second(30);  ///< A slower rebound does not happen.
constexpr Fixed crate_friction = Fixed::per_second_squared(400);
constexpr Fixed drag_speed = Fixed::per_second(420);
constexpr Fixed kick_lift = Fixed::per_second(100);
constexpr Fixed audible_speed = Fixed::per_second(45);
constexpr int kick_percent = 150;
constexpr int danger_ticks = 60;
constexpr int grab_slack_px = 2;
constexpr int push_rest_period_ticks = 3;  ///< A pushed crate moves a pixel in all ticks but one of these.

int index_of(const World& world, const Prop& prop) { return static_cast<int>(&prop - world.props.data()); }

void emit_prop_cue(const World& world, Cues& cues, CueKind kind, int player, const Prop& prop,
                   Fixed speed = {}) {
  emit(world, cues, kind, player, prop.body.box.centre(), index_of(world, prop), px_per_s(speed));
}

void toss(const World& world, Cues& cues, Prop& prop, int player, FixedVector speed) {
  prop.body.speed = {speed.x.limited_to(max_speed), speed.y};
  prop.state = PropState::thrown;
  prop.player = static_cast<std::int16_t>(player);
  prop.thrown_ticks = danger_ticks;
  emit_prop_cue(world, cues, CueKind::toss, player, prop, std::max(speed.x.magnitude(), speed.y.magnitude()));
}

/// The area in which a player can grab and drag a crate.
Box reach_of(const World& world, const Player& player) {
  if (world.config().grab_range == GrabRange::anywhere) return level_box(world.level());
  const Point middle = player.runner.body.box.centre();
  return Box{middle.x, middle.y, 1, 1}.grown(grab_reach_px);
}

void grab(World& world, Cues& cues, int index) {
  const Player& player = world.players[index];
  const auto holds = [&](const Prop& prop) { return prop.state == PropState::held && prop.player == index; };
  if (world.config().grab_range == GrabRange::none || std::ranges::any_of(world.props, holds)) return;
  for (const int slack_px : {0, grab_slack_px}) {
    for (Prop& prop : world.props) {
      const Box box = prop.body.box.grown(slack_px);
      if (!prop.solid() || prop.state == PropState::held || !box.contains(player.pointer)) continue;
      if (!reach_of(world, player).overlaps(box)) continue;
      prop.state = PropState::held;
      prop.player = static_cast<std::int16_t>(index);
      return emit_prop_cue(world, cues, CueKind::grab, index, prop);
    }
  }
}

/// A dash sends a crate flying, and a run pushes it along.
void push_crate(World& world, Cues& cues, int index, Prop& crate) {
  Player& player = world.players[index];
  Runner& runner = player.runner;
  const int way = runner.facing();
  if (runner.stance == Stance::dash && runner.body.speed == FixedVector{}) {
    if (crate.state == PropState::held || crate.body.speed.x * way > Fixed{}) return;
    toss(world, cues, crate, index, {world.compiled_level->tuning.dash_speed * way, -kick_lift});
  } else if (runner.stance == Stance::ground && player.controls.sideways() == way &&
             world.clock_ticks % push_rest_period_ticks != 0) {
    push_body(world, runner.body, CollisionClass::non_solid, {way, 0});
  }
}

void kick(const World& world, Cues& cues, int index, Prop& ball) {
  const Fixed run_speed = world.players[index].runner.body.speed.x;
  if (run_speed == Fixed{} || ball.body.speed.x * run_speed.sign() >= run_speed.magnitude()) return;
  toss(world, cues, ball, index, {run_speed.percent(kick_percent), std::min(ball.body.speed.y, -kick_lift)});
}

bool keeps_hold(const World& world, const Prop& crate) {
  const Player& holder = world.players[crate.player];
  if (!holder.alive() || !holder.controls.holds(Key::grab)) return false;
  if (world.config().grab_range == GrabRange::anywhere) return true;
  // Standing on one's own crate would be a way to fly.
  return reach_of(world, holder).grown(grab_reach_px / 2).overlaps(crate.body.box) &&
         !runs_into(holder.runner.body.box, one_down, crate.body.box);
}

/// A held crate follows the pointer as on a critically damped spring, so its speed is the pointer's,
/// smoothed, which is the speed of a throw.
void drag(World& world, Prop& crate) {
  const Player& holder = world.players[crate.player];
  const Box reach = reach_of(world, holder);
  Body& body = crate.body;
  const Point gap = Point{std::clamp(holder.pointer.x, reach.x, reach.right() - 1),
                          std::clamp(holder.pointer.y, reach.y, reach.bottom() - 1)} -
                    body.box.centre();
  WorldSolids solids(world, body, CollisionClass::held_crate);
  solids.cache_neighbours();
  const auto move = [&](Point step) {
    return solids.alone_at(body.box) ? try_step(body.box, solids, step)
                                     : push_body(world, body, CollisionClass::held_crate, step);
  };
  for (const Axis axis : {Axis::x, Axis::y}) {
    Fixed& speed = part(body.speed, axis);
    const Fixed pull = Fixed::whole(axis == Axis::x ? gap.x : gap.y) - part(body.remainder, axis);
    speed = (speed / 2 + pull / 8).limited_to(drag_speed);
    const int pixels = take_pixels(part(body.remainder, axis), speed);
    int left = std::abs(pixels);
    while (left > 0 && move(along(axis, sign(pixels)))) --left;
    if (left > 0) speed = part(body.remainder, axis) = {};
  }
}

/// Moves a prop sideways, and gives the speed of any impact.
Fixed slide(Prop& prop, const WorldSolids& solids) {
  Fixed& speed = prop.body.speed.x;
  if (!move_until_hit<Axis::x>(prop.body, solids, speed)) return {};
  return std::exchange(speed, prop.kind == ObjectKind::ball ? -speed : Fixed{});
}

/// Moves a prop up or down, and gives the speed of any impact. A free fall is exactly g t² / 2, and the
/// speed at contact comes from the energy, so no bounce gains or loses by where in a tick it happens.
Fixed fall(Prop& prop, const WorldSolids& solids, Fixed gravity) {
  Body& body = prop.body;
  const Fixed start = Fixed::whole(body.box.y) + body.remainder.y;
  const Fixed distance = (body.speed.y + gravity / 2).limited_to(max_speed);
  if (!move_until_hit<Axis::y>(body, solids, distance)) {
    body.speed.y = (body.speed.y + gravity).limited_to(max_speed);
    return {};
  }
  const std::int64_t speed = body.speed.y.steps;
  const std::int64_t drop = (Fixed::whole(body.box.y) - start).steps;
  const Fixed impact = {static_cast<std::int32_t>(square_root(speed * speed + 2 * drop * gravity.steps))};
  Fixed rebound = impact.limited_to(max_speed);
  if (prop.kind == ObjectKind::crate && distance > Fixed{}) {
    rebound = rebound.percent(crate_rebound_percent);
    if (rebound < crate_rest_speed) rebound = {};
  }
  body.speed.y = rebound * -distance.sign();
  return impact;
}

void step_loose_prop(World& world, Cues& cues, Prop& prop) {
  Body& body = prop.body;
  const Tuning& tuning = world.compiled_level->tuning;
  WorldSolids solids(world, body, collision_class_of(prop));
  if (body.speed == FixedVector{} && solids.contact(body.box, one_down) != Surface::none) return;
  solids.cache_neighbours();
  const Surface floor = solids.contact(body.box, one_down);
  if (floor != Surface::none && prop.solid()) {
    const int grip_percent = floor == Surface::ice ? tuning.ice_control_percent : 100;
    body.speed.x = body.speed.x.moved_towards({}, crate_friction.percent(grip_percent));
  }

  const Box from = body.box;
  const bool dangerous = prop.dangerous();
  const Point heading = {body.speed.x.sign(), body.speed.y.sign()};
  const Fixed side_impact = slide(prop, solids);
  const Fixed impact = std::max(side_impact.magnitude(), fall(prop, solids, tuning.gravity));
  if (prop.solid()) carry_riders(world, from, body.box);
  if (dangerous) hit_runners(world, cues, prop, hull(from, body.box.moved(heading)));
  if (impact >= audible_speed) emit_prop_cue(world, cues, CueKind::prop_impact, 0, prop, impact);
}

void respawn_prop(const World& world, Prop& prop) {
  const Box& home = world.compiled_level->props[index_of(world, prop)].box;
  if (const std::optional<Box> place = find_free_place(world, prop.body, collision_class_of(prop), home)) {
    prop = {.kind = prop.kind, .body = {.box = *place}, .state = PropState::loose};
  }
}

}  // namespace

void handle_props(World& world, Cues& cues, int player) {
  const Player& self = world.players[player];
  const Box& box = self.runner.body.box;
  if (self.controls.just_pressed(Key::grab)) grab(world, cues, player);
  const Box touched = box.grown(1);
  for (Prop& prop : world.props) {
    if (!prop.body.box.overlaps(touched) || prop.state == PropState::lost) continue;
    if (prop.kind == ObjectKind::ball) {
      // A rival who runs into a dangerous ball is hit by it, unless they meet it with a dash.
      if (!prop.dangerous() || self.runner.stance == Stance::dash) kick(world, cues, player, prop);
    } else if (runs_into(box, {self.runner.facing(), 0}, prop.body.box)) {
      return push_crate(world, cues, player, prop);
    }
  }
}

bool lift_crates(World& world, const Body& runner) {
  bool lifted = false;
  Fixed remainder = runner.remainder.y;
  Box head = runner.box;
  // One pixel more than the move, since a runner who ends up touching a ceiling has hit it.
  for (int px = -take_pixels(remainder, runner.speed.y); px >= 0; --px) {
    for (Prop& prop : world.props) {
      // A held crate stays with the pointer, and jumping into a thrown one does not disarm it.
      if (!prop.solid() || prop.state == PropState::held || prop.dangerous()) continue;
      if (!runs_into(head, one_up, prop.body.box) ||
          !push_body(world, prop.body, CollisionClass::crate, one_up))
        continue;
      prop.body.speed.y = std::min(prop.body.speed.y, Fixed{});
      lifted = true;
    }
    if (!try_step(head, WorldSolids(world, runner), one_up)) break;
  }
  return lifted;
}

void step_props(World& world, Cues& cues) {
  for (Prop& prop : world.props) {
    if (prop.state == PropState::held && !keeps_hold(world, prop)) {
      toss(world, cues, prop, prop.player, prop.body.speed);
    } else if (prop.state == PropState::thrown && prop.thrown_ticks-- == 0) {
      prop = {.kind = prop.kind, .body = prop.body, .state = PropState::loose};
    }
    switch (prop.state) {
      case PropState::lost: respawn_prop(world, prop); break;
      case PropState::held: drag(world, prop); break;
      default: step_loose_prop(world, cues, prop);
    }
    if (prop.body.box.y >= level_box(world.level()).bottom()) prop.state = PropState::lost;
  }
}

}  // namespace stackrun::platformer
