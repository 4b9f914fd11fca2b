// A player's tick: appearing, moving and dying.
#include <limits>

#include "common/platformer/phases.hpp"
#include "common/platformer/surroundings.hpp"

namespace stackrun::platformer {
namespace {

constexpr int respawn_ticks = 24;
constexpr int arena_respawn_ticks = 75;
constexpr int arena_protection_ticks = 90;

int nearest_rival_px(const World& world, const Player& player, const Box& place) {
  int nearest = std::numeric_limits<int>::max();
  for (const Player& other : world.players) {
    if (!other.alive() || other.team == player.team) continue;
    const Point gap = other.runner.body.box.centre() - place.centre();
    nearest = std::min(nearest, std::abs(gap.x) + std::abs(gap.y));
  }
  return nearest;
}

/// In an arena, the spawn furthest from any rival. Otherwise the last checkpoint, or the player's own spawn.
Box spawn_place(const World& world, int index) {
  const CompiledLevel& compiled_level = *world.compiled_level;
  const Player& player = world.players[index];
  Box place = compiled_level.spawns[index % compiled_level.spawns.size()];
  if (!world.config().combat) {
    if (player.checkpoint < 0) return place;
    return standing_place(world.level(), compiled_level.checkpoints[player.checkpoint]).value_or(place);
  }
  for (const Box& other : compiled_level.spawns) {
    if (nearest_rival_px(world, player, other) > nearest_rival_px(world, player, place)) place = other;
  }
  return place;
}

}  // namespace

void spawn(World& world, Cues& cues, int player) {
  Player& arrival = world.players[player];
  const auto place = find_room(world, arrival.runner.body, Bulk::slight, spawn_place(world, player));
  if (!place) return;
  arrival.runner = {.body = {.box = *place}};
  if (Surroundings(world, arrival.runner.body).contact(*place, one_down) != Surface::none) {
    arrival.runner.stance = Stance::ground;
  }
  arrival.life = Life::alive;
  arrival.life_ticks = world.config().combat ? arena_protection_ticks : 0;
  emit(world, cues, CueKind::respawn, player, feet(*place));
}

void kill(World& world, Cues& cues, int player, Harm harm, int killer) {
  Player& victim = world.players[player];
  if (killer != nobody) {
    ++world.players[killer].score;
    ++world.team_scores[world.players[killer].team];
  }
  if (!victim.alive()) return;
  victim.life = Life::dead;
  victim.life_ticks = world.config().combat ? arena_respawn_ticks : respawn_ticks;
  emit(world, cues, CueKind::death, player, victim.runner.body.box.centre(), killer, static_cast<int>(harm));
}

void step_player(World& world, Cues& cues, int player) {
  Player& self = world.players[player];
  count_down(self.life_ticks);
  if (self.life == Life::dead && self.life_ticks == 0) {
    if (world.config().time_trial) reset_scenery(world);
    spawn(world, cues, player);
  } else if (self.alive()) {
    Runner& runner = self.runner;
    Surroundings solids(world, runner.body);
    solids.note_neighbours();
    const Stride stride = step_runner(runner, self.controls, world.compiled_level->tuning, solids);
    report_stride(runner, stride, player, world.tick, cues);
    if (runner.body.speed.y == Fixed{}) wear_floor(world, cues, runner.body.box);
    touch_level(world, cues, player, stride);
    if (self.alive() && !world.props.empty()) handle_props(world, cues, player);
  }
  self.controls.pressed = 0;
}

}  // namespace stackrun::platformer
