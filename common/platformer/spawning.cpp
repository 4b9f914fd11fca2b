// Where a runner appears: at the start, and after a death.
#include <limits>

#include "common/platformer/safe_places.hpp"
#include "common/platformer/world_solids.hpp"
#include "common/platformer/world_steps.hpp"

namespace stackrun::platformer {
namespace {

constexpr int walker_protection_ticks = ticks_per_second;
constexpr int walker_protection_reach_px = 3 * tile_px;

Point corner_of(const Box& box) { return {box.x, box.y}; }
Box runner_at(Point corner) { return {corner.x, corner.y, runner_width_px, runner_height_px}; }

int distance_px(const Box& a, const Box& b) {
  const Point gap = a.centre() - b.centre();
  return std::abs(gap.x) + std::abs(gap.y);
}

int nearest_rival_px(const World& world, const Player& player, const Box& place) {
  int nearest = std::numeric_limits<int>::max();
  for (const Player& other : world.players) {
    if (other.alive() && other.team != player.team)
      nearest = std::min(nearest, distance_px(other.runner.body.box, place));
  }
  return nearest;
}

Box spawn_box(const World& world, std::size_t spawn, SpawnReason reason) {
  if (reason == SpawnReason::start) return world.compiled_level->spawns[spawn];
  const RespawnPlace& place = world.compiled_level->respawn_places[spawn];
  if (!place.platform) return place.box;
  const Mover& platform = world.compiled_level->platforms[*place.platform];
  return place.box.moved(corner_of(platform.box_at(world.clock_ticks)) - corner_of(platform.box_at(0)));
}

std::optional<Box> checkpoint_box(const World& world, const Player& player) {
  if (player.checkpoint < 0) return std::nullopt;
  const std::optional<Box>& place = world.compiled_level->checkpoint_places[player.checkpoint];
  return place || !player.checkpoint_fallback ? place : runner_at(*player.checkpoint_fallback);
}

Box spawn_place(const World& world, int index, SpawnReason reason) {
  const std::size_t spawns = world.compiled_level->spawns.size();
  const Player& player = world.players[index];
  Box place = spawn_box(world, index % spawns, reason);
  switch (world.config().spawn_rule) {
    case SpawnRule::checkpoint: place = checkpoint_box(world, player).value_or(place); break;
    case SpawnRule::furthest_from_rivals:
      for (std::size_t spawn = 0; spawn < spawns; ++spawn) {
        const Box other = spawn_box(world, spawn, reason);
        if (nearest_rival_px(world, player, other) > nearest_rival_px(world, player, place)) place = other;
      }
      break;
  }
  return place;
}

/// Walkers keep moving while a runner is dead, so one may be where it returns. A mode's own protection
/// covers that already.
bool needs_walker_protection(const World& world) {
  return world.behaviour().respawns_safely && world.config().protection_ticks == 0 &&
         !world.compiled_level->walkers.empty();
}

}  // namespace

void spawn(World& world, Cues& cues, int player, SpawnReason reason) {
  Player& self = world.players[player];
  const auto place =
      find_free_place(world, self.runner.body, CollisionClass::non_solid, spawn_place(world, player, reason));
  if (!place) return;
  self.runner = {.body = {.box = *place}};
  if (WorldSolids(world, self.runner.body).contact(*place, one_down) != Surface::none) {
    self.runner.stance = Stance::ground;
  }
  self.life = Life::alive;
  const bool from_walkers = reason == SpawnReason::death && needs_walker_protection(world);
  self.life_ticks = from_walkers ? walker_protection_ticks : world.config().protection_ticks;
  self.active_ticks = 0;
  emit(world, cues, CueKind::respawn, player, feet(*place));
}

void limit_walker_protection(World& world, int player) {
  Player& self = world.players[player];
  if (!self.is_protected() || !needs_walker_protection(world)) return;
  const int gone_px = std::abs(self.runner.body.box.x - spawn_place(world, player, SpawnReason::death).x);
  if (gone_px > walker_protection_reach_px) self.life_ticks = 0;
}

void set_checkpoint(const World& world, Player& player, int checkpoint) {
  player.checkpoint = static_cast<std::int8_t>(checkpoint);
  if (!world.compiled_level->has_unsafe_checkpoint) return;
  if (const std::optional<Box>& place = world.compiled_level->checkpoint_places[checkpoint]) {
    player.last_safe_place = corner_of(*place);
  }
  player.checkpoint_fallback = player.last_safe_place;
}

/// Only the very spot where the runner has stood can be the fallback, so a death is never a short cut.
void track_safe_ground(const World& world, Player& player) {
  const CompiledLevel& compiled_level = *world.compiled_level;
  if (!compiled_level.has_unsafe_checkpoint || player.runner.body.speed.y != Fixed{}) return;
  const Box& place = player.runner.body.box;
  if (!is_on_safe_ground(compiled_level, place)) return;
  player.last_safe_place = corner_of(place);
  if (player.checkpoint < 0) return;
  const Box& checkpoint = compiled_level.checkpoints[player.checkpoint];
  std::optional<Point>& fallback = player.checkpoint_fallback;
  if (!fallback || distance_px(place, checkpoint) < distance_px(runner_at(*fallback), checkpoint)) {
    fallback = player.last_safe_place;
  }
}

}  // namespace stackrun::platformer
