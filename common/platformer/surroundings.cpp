#include "common/platformer/surroundings.hpp"

namespace stackrun::platformer {

/// Calls `test(other)` for at least every platform and other body that touches `box`, until it gives true.
template <class Test>
bool Surroundings::any_mover(const Box& box, Test test) const {
  for (const int index : world_.compiled_level->platform_grid.around(box)) {
    const Mover& platform = world_.compiled_level->platforms[index];
    if (platform.range.overlaps(box.grown(1)) && test(platform.box_at(world_.clock_ticks))) return true;
  }
  return any_body_at(world_, box, bulk_,
                     [&](const Body& other, Bulk /*bulk*/) { return &other != &self_ && test(other.box); });
}

void Surroundings::note_neighbours() {
  constexpr int usual_move_px = 8;
  const Box area = self_.box.grown(usual_move_px);
  // An area too large for the grid, or too crowded for the list, is left unnoted, which is only slower.
  if (std::max(area.width, area.height) > max_body_px) return;
  const bool crowded = any_mover(area, [&](const Box& other) {
    if (!other.overlaps(area.grown(1))) return false;
    if (neighbours_.size() == neighbours_.max_size()) return true;
    neighbours_.push_back(other);
    return false;
  });
  if (!crowded) noted_area_ = area;
}

bool Surroundings::overlaps(const Box& box) const {
  return box.x < 0 || box.right() > level_.width * tile_px ||
         any_tile(level_, box, [&](Point cell, Tile tile) { return is_wall(tile) && stands(cell, tile); }) ||
         any_mover(box, [&](const Box& other) { return box.overlaps(other); });
}

bool Surroundings::runs_into_mover(const Box& box, Point step) const {
  const auto in_the_way = [&](const Box& other) { return runs_into(box, step, other); };
  return noted_area_.encloses(box) ? std::ranges::any_of(neighbours_, in_the_way)
                                   : any_mover(box, in_the_way);
}

bool Surroundings::stands(Point cell, Tile tile) const {
  const Crumble* crumble = tile == Tile::crumble ? world_.crumble_at(cell) : nullptr;
  return crumble == nullptr || !crumble->gone();
}

Surface Surroundings::entered_tiles(const Box& box, Point step) const {
  Box strip = box.moved(step);
  if (step.x > 0) strip.x = box.right();
  if (step.y > 0) strip.y = box.bottom();
  (step.x != 0 ? strip.width : strip.height) = 1;
  if (strip.x < 0 || strip.x >= level_.width * tile_px || (step.y < 0 && strip.y < -sky_px))
    return Surface::slick;

  const bool lands = step.y > 0 && bulk_ != Bulk::held_crate;
  Surface surface = Surface::none;
  any_tile(level_, strip, [&](Point cell, Tile tile) {
    if (!(lands ? is_floor(tile) : is_wall(tile)) || !stands(cell, tile)) return false;
    surface = tile == Tile::ice ? Surface::ice : Surface::firm;
    return surface == Surface::firm;  // One foot on firm ground is enough.
  });
  return surface;
}

bool shove(World& world, Body& body, Bulk bulk, Point step) {
  const Box from = body.box;
  const bool jammed = any_body_at(world, from, bulk, [&](Body& other, Bulk other_bulk) {
    return runs_into(from, step, other.box) && !shove(world, other, other_bulk, step);
  });
  if (jammed || !try_step(body.box, Surroundings(world, body, bulk), step)) return false;
  if (bulk != Bulk::slight) carry_riders(world, from, body.box);
  return true;
}

void carry_riders(World& world, const Box& from, const Box& to) {
  // A crate that rose had nothing on it, or has pushed that ahead already.
  if (from == to || to.y < from.y) return;
  any_body_at(world, from, Bulk::crate, [&](Body& rider, Bulk bulk) {
    const Box start = rider.box;
    // A crate that bridges two goes with the one under its middle, and so is not carried twice.
    const bool balanced = bulk == Bulk::slight || from.contains(feet(start));
    if (!balanced || bulk == Bulk::held_crate || !runs_into(start, one_down, from)) return false;
    const Surroundings solids(world, rider, bulk);
    follow_solid(rider.box, from, to, [&](Point step) { return try_step(rider.box, solids, step); });
    if (bulk == Bulk::crate) carry_riders(world, start, rider.box);
    return false;
  });
}

std::optional<Box> find_room(const World& world, const Body& body, Bulk bulk, Box place) {
  const Surroundings solids(world, body, bulk);
  for (int risen_px = 0; risen_px <= 2 * max_body_px; ++risen_px, --place.y) {
    if (!solids.overlaps(place)) return place;
    if (any_tile(world.level(), place, [](Point /*cell*/, Tile tile) { return is_wall(tile); })) break;
  }
  return std::nullopt;
}

}  // namespace stackrun::platformer
