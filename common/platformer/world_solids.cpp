#include "common/platformer/world_solids.hpp"

namespace stackrun::platformer {

/// Calls `test(other)` for at least every platform and other body that touches `box`, until it gives true.
template <class Test>
bool WorldSolids::any_mover(const Box& box, Test test) const {
  for (const int index : world_.compiled_level->platform_grid.around(box)) {
    const Mover& platform = world_.compiled_level->platforms[index];
    if (platform.range.overlaps(box.grown(1)) && test(platform.box_at(world_.clock_ticks))) return true;
  }
  return any_body_at(world_, box, collision_class_,
                     [&](const Body& other, CollisionClass /*collision_class*/) {
                       return &other != &self_ && test(other.box);
                     });
}

void WorldSolids::cache_neighbours() {
  constexpr int usual_move_px = 8;
  const Box area = self_.box.grown(usual_move_px);
  neighbours_.clear();
  cached_area_ = {};
  // An area too large for the grid, or too crowded for the list, is not cached, which is only slower.
  if (std::max(area.width, area.height) > max_body_px) return;
  const bool crowded = any_mover(area, [&](const Box& other) {
    if (!other.overlaps(area.grown(1))) return false;
    if (neighbours_.size() == neighbours_.max_size()) return true;
    neighbours_.push_back(other);
    return false;
  });
  if (!crowded) cached_area_ = area;
}

bool WorldSolids::overlaps(const Box& box) const {
  return box.x < 0 || box.right() > level_.width * tile_px ||
         any_tile(level_, box,
                  [&](Point cell, Tile tile) { return is_wall(tile) && is_intact(cell, tile); }) ||
         any_mover(box, [&](const Box& other) { return box.overlaps(other); });
}

bool WorldSolids::runs_into_mover(const Box& box, Point step) const {
  const auto in_the_way = [&](const Box& other) { return runs_into(box, step, other); };
  return cached_area_.encloses(box) ? std::ranges::any_of(neighbours_, in_the_way)
                                    : any_mover(box, in_the_way);
}

FixedVector WorldSolids::mover_speed(const Box& box, Point step) const {
  const CompiledLevel& compiled_level = *world_.compiled_level;
  for (const int index : compiled_level.platform_grid.around(box)) {
    const Mover& platform = compiled_level.platforms[index];
    if (platform.range.overlaps(box.grown(1)) && runs_into(box, step, platform.box_at(world_.clock_ticks))) {
      return platform.speed_at(world_.clock_ticks);
    }
  }
  for (const Prop& prop : world_.props) {
    if (!prop.solid() || !runs_into(box, step, prop.body.box)) continue;
    if (prop.state == PropState::held) return prop.body.speed;
    // A loose crate cannot lift its rider, so only its sideways speed counts.
    const FixedVector below = mover_speed(prop.body.box, one_down);
    return {(below.x + prop.body.speed.x).limited_to(max_speed), below.y};
  }
  return {};
}

bool WorldSolids::is_intact(Point cell, Tile tile) const {
  const Crumble* crumble = tile == Tile::crumble ? world_.crumble_at(cell) : nullptr;
  return crumble == nullptr || !crumble->gone();
}

Surface WorldSolids::entered_tiles(const Box& box, Point step) const {
  Box strip = box.moved(step);
  if (step.x > 0) strip.x = box.right();
  if (step.y > 0) strip.y = box.bottom();
  (step.x != 0 ? strip.width : strip.height) = 1;
  if (strip.x < 0 || strip.x >= level_.width * tile_px || (step.y < 0 && strip.y < -sky_px))
    return Surface::slick;

  const bool lands = step.y > 0 && collision_class_ != CollisionClass::held_crate;
  Surface surface = Surface::none;
  any_tile(level_, strip, [&](Point cell, Tile tile) {
    if (!(lands ? is_floor(tile) : is_wall(tile)) || !is_intact(cell, tile)) return false;
    surface = tile == Tile::ice ? Surface::ice : Surface::firm;
    return surface == Surface::firm;  // One foot on firm ground is enough.
  });
  return surface;
}

bool push_body(World& world, Body& body, CollisionClass collision_class, Point step) {
  const Box from = body.box;
  const bool jammed = any_body_at(world, from, collision_class, [&](Body& other, CollisionClass other_class) {
    return runs_into(from, step, other.box) && !push_body(world, other, other_class, step);
  });
  if (jammed || !try_step(body.box, WorldSolids(world, body, collision_class), step)) return false;
  if (collision_class != CollisionClass::non_solid) carry_riders(world, from, body.box);
  return true;
}

void carry_riders(World& world, const Box& from, const Box& to) {
  // A crate that rose had nothing on it, or has pushed that ahead already.
  if (from == to || to.y < from.y) return;
  any_body_at(world, from, CollisionClass::crate, [&](Body& rider, CollisionClass collision_class) {
    const Box start = rider.box;
    // A crate that bridges two goes with the one under its middle, and so is not carried twice.
    const bool balanced = collision_class == CollisionClass::non_solid || from.contains(feet(start));
    if (!balanced || collision_class == CollisionClass::held_crate || !runs_into(start, one_down, from))
      return false;
    const WorldSolids solids(world, rider, collision_class);
    follow_solid(rider.box, from, to, [&](Point step) { return try_step(rider.box, solids, step); });
    if (collision_class == CollisionClass::crate) carry_riders(world, start, rider.box);
    return false;
  });
}

std::optional<Box> find_free_place(const World& world, const Body& body, CollisionClass collision_class,
                                   Box place) {
  const WorldSolids solids(world, body, collision_class);
  for (int risen_px = 0; risen_px <= 2 * max_body_px; ++risen_px, --place.y) {
    if (!solids.overlaps(place)) return place;
    if (any_tile(world.level(), place, [](Point /*cell*/, Tile tile) { return is_wall(tile); })) break;
  }
  return std::nullopt;
}

}  // namespace stackrun::platformer
