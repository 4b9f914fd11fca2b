// A player's tick: moving, dying and waiting to respawn.
#include "common/platformer/world_solids.hpp"
#include "common/platformer/world_steps.hpp"

namespace stackrun::platformer {
namespace {

Motion move_runner(World& world, Player& player) {
  Runner& runner = player.runner;
  const Tuning& tuning = world.compiled_level->tuning;
  WorldSolids solids(world, runner.body);
  solids.cache_neighbours();
  Motion motion = step_sideways(runner, player.controls, tuning, solids);
  if (world.behaviour().jumps_lift_crates && runner.body.speed.y < Fixed{}) {
    const Box risen = runner.body.box.moved({0, runner.body.speed.y.rounded() - 1});
    // The cache rules out a crate in most ticks. It is stale once one has moved.
    if (!solids.alone_at(risen) && lift_crates(world, runner.body)) solids.cache_neighbours();
  }
  step_vertically(runner, tuning, solids, motion);
  return motion;
}

}  // namespace

void kill(World& world, Cues& cues, int player, DeathCause cause, int killer) {
  Player& victim = world.players[player];
  if (killer != nobody) {
    ++world.players[killer].score;
    ++world.team_scores[world.players[killer].team];
  }
  if (!victim.alive()) return;
  victim.life = Life::dead;
  victim.life_ticks = world.config().respawn_ticks;
  emit(world, cues, CueKind::death, player, victim.runner.body.box.centre(), killer, static_cast<int>(cause));
}

void step_player(World& world, Cues& cues, int player) {
  Player& self = world.players[player];
  count_down(self.life_ticks);
  if (self.life == Life::dead && self.life_ticks == 0) {
    if (world.config().respawn_resets_level) reset_level_parts(world);
    spawn(world, cues, player, SpawnReason::death);
  } else if (self.alive()) {
    count_down(self.active_ticks);
    if (self.controls.uses_movement_key()) self.active_ticks = world.behaviour().idle_timeout_ticks;
    const Runner& runner = self.runner;
    const Motion motion = move_runner(world, self);
    emit_motion_cues(runner, motion, player, world.tick, cues);
    if (runner.body.speed.y == Fixed{}) start_crumbling(world, cues, runner.body.box);
    limit_walker_protection(world, player);
    track_safe_ground(world, self);
    run_triggers(world, cues, player, motion);
    if (self.alive() && !world.props.empty()) handle_props(world, cues, player);
  }
  self.controls.pressed = 0;
}

}  // namespace stackrun::platformer
