// The parts of a level that change by themselves: platforms, crumbling tiles, and things that come back.
#include "common/platformer/world_solids.hpp"
#include "common/platformer/world_steps.hpp"

namespace stackrun::platformer {
namespace {

/// Gives true once the tile is whole again, which waits until nothing is in its place.
bool step_crumble(const World& world, Cues& cues, Crumble& crumble) {
  const Box tile = tile_box(crumble.cell);
  if (crumble.age_ticks >= crumble_shake_ticks + crumble_gone_ticks) {
    return !any_body(world, CollisionClass::crate, [&](const Body& body, CollisionClass /*collision_class*/) {
      return body.box.overlaps(tile);
    });
  }
  if (++crumble.age_ticks == crumble_shake_ticks) emit(world, cues, CueKind::crumble, 0, tile.centre(), 1);
  return false;
}

/// Gives false if the body is crushed.
bool escape_platforms(const World& world, Body& body, CollisionClass collision_class) {
  const auto inside = [&](int index) {
    return world.compiled_level->platforms[index].range.overlaps(body.box) &&
           world.platform_box(index).overlaps(body.box);
  };
  if (std::ranges::none_of(world.compiled_level->platform_grid.around(body.box), inside)) return true;
  const std::optional<Box> place = nearest_free(body.box, WorldSolids(world, body, collision_class));
  body.box = place.value_or(body.box);
  return place.has_value();
}

}  // namespace

void reset_level_parts(World& world) {
  world.crumbles.clear();
  world.stomped_walkers.clear();
  world.props.clear();
  for (const PropStart& start : world.compiled_level->props) {
    Prop prop = {.kind = start.kind, .body = {.box = start.box}};
    if (!WorldSolids(world, prop.body, collision_class_of(prop)).overlaps(start.box))
      prop.state = PropState::loose;
    world.props.push_back(prop);
  }
}

void step_level_parts(World& world, Cues& cues) {
  for (auto crumble = world.crumbles.begin(); crumble != world.crumbles.end();) {
    crumble = step_crumble(world, cues, *crumble) ? world.crumbles.erase(crumble) : crumble + 1;
  }
  for (auto walker = world.stomped_walkers.begin(); walker != world.stomped_walkers.end();) {
    walker = walker->ticks_left-- == 0 ? world.stomped_walkers.erase(walker) : walker + 1;
  }
  const int coin_ticks = world.config().coin_respawn_ticks;
  if (coin_ticks > 0 && world.clock_ticks % coin_ticks == 0) world.coin_bits.clear();
}

void start_crumbling(World& world, Cues& cues, const Box& runner) {
  if (runner.bottom() % tile_px != 0) return;
  any_tile(world.level(), {runner.x, runner.bottom(), runner.width, 1}, [&](Point cell, Tile tile) {
    if (tile == Tile::crumble && world.crumble_at(cell) == nullptr && world.crumbles.size() < max_crumbles) {
      world.crumbles.push_back({cell});
      emit(world, cues, CueKind::crumble, 0, tile_box(cell).centre());
    }
    return false;
  });
}

void move_platforms(World& world, Cues& cues) {
  const CompiledLevel& compiled_level = *world.compiled_level;
  if (compiled_level.platforms.empty()) return;
  any_body(world, CollisionClass::crate, [&](Body& body, CollisionClass collision_class) {
    for (const int index : compiled_level.platform_grid.around(body.box)) {
      const Mover& platform = compiled_level.platforms[index];
      if (!platform.range.grown(1).overlaps(body.box)) continue;
      follow_solid(body.box, platform.box_at(world.clock_ticks - 1), platform.box_at(world.clock_ticks),
                   [&](Point step) { return push_body(world, body, collision_class, step); });
    }
    return false;
  });
  for (Prop& prop : world.props) {
    if (prop.state != PropState::lost && !escape_platforms(world, prop.body, collision_class_of(prop))) {
      prop.state = PropState::lost;
    }
  }
  for (int index = 0; index < std::ssize(world.players); ++index) {
    Player& player = world.players[index];
    if (player.alive() && !escape_platforms(world, player.runner.body, CollisionClass::non_solid)) {
      kill(world, cues, index, DeathCause::crush);
    }
  }
}

}  // namespace stackrun::platformer
