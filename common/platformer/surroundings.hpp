// Everything in a world that stops one body: tiles, the level's edges, platforms and other bodies.
#pragma once

#include <algorithm>

#include <boost/container/static_vector.hpp>

#include "common/platformer/tiles.hpp"
#include "common/platformer/world.hpp"

namespace stackrun::platformer {

/// Nothing goes further above the map than this. Its sides are slick walls, and its bottom is open.
inline constexpr int sky_px = 256;

/// Runners and balls pass through each other, but nothing passes through a crate.
enum class Bulk {
  slight,
  crate,
  held_crate,  ///< Can also be dragged down through one-way platforms.
};

inline Bulk bulk_of(const Prop& prop) {
  if (prop.kind != ObjectKind::crate) return Bulk::slight;
  return prop.state == PropState::held ? Bulk::held_crate : Bulk::crate;
}

/// Calls `test(body, bulk)` for each body in play that collides with one of the given bulk, until it gives
/// true. With `Bulk::crate` that is every body.
template <class AnyWorld, class Test>
bool any_body(AnyWorld& world, Bulk against, Test test) {
  for (auto& prop : world.props) {
    const bool collides = against == Bulk::slight ? prop.solid() : prop.state != PropState::lost;
    if (collides && test(prop.body, bulk_of(prop))) return true;
  }
  if (against == Bulk::slight) return false;
  return std::ranges::any_of(
      world.players, [&](auto& player) { return player.alive() && test(player.runner.body, Bulk::slight); });
}

/// The Solids of one body, which is never in its own way.
class Surroundings {
 public:
  Surroundings(const World& world, const Body& self, Bulk bulk = Bulk::slight)
      : world_(world), level_(world.level()), self_(self), bulk_(bulk) {}

  /// Notes the platforms and bodies that are near, so that the many questions of a move need not look at the
  /// rest. It changes no answer, as long as nothing but this body moves afterwards.
  void note_neighbours();

  Surface contact(const Box& box, Point step) const {
    if (const Surface tile = tile_contact(box, step); tile != Surface::none) return tile;
    const bool hit = any_mover(box, [&](const Box& other) { return runs_into(box, step, other); });
    return hit ? Surface::firm : Surface::none;
  }

  bool overlaps(const Box& box) const {
    return box.x < 0 || box.right() > level_.width * tile_px ||
           any_tile(level_, box,
                    [&](Point cell, Tile tile) { return is_wall(tile) && stands(cell, tile); }) ||
           any_mover(box, [&](const Box& other) { return box.overlaps(other); });
  }

 private:
  bool stands(Point cell, Tile tile) const {
    const Crumble* crumble = tile == Tile::crumble ? world_.crumble_at(cell) : nullptr;
    return crumble == nullptr || !crumble->gone();
  }

  /// Only a step across a line of the grid can meet a new tile, which spares most steps any look-up.
  Surface tile_contact(const Box& box, Point step) const {
    const int edge = step.x > 0 ? box.right() : step.x < 0 ? box.x : step.y > 0 ? box.bottom() : box.y;
    return edge % tile_px == 0 ? entered_tiles(box, step) : Surface::none;
  }

  Surface entered_tiles(const Box& box, Point step) const;

  /// Calls `test(other)` for at least every platform and body that touches `box`, until it gives true.
  template <class Test>
  bool any_mover(const Box& box, Test test) const {
    if (!noted_area_.encloses(box)) return any_mover_in_world(box, test);
    return std::ranges::any_of(neighbours_, test);
  }

  template <class Test>
  bool any_mover_in_world(const Box& box, Test test) const {
    const Box touched = box.grown(1);
    for (const int index : world_.stage->platform_grid.around(box)) {
      const Mover& platform = world_.stage->platforms[index];
      if (platform.range.overlaps(touched) && test(platform.box_at(world_.clock_ticks))) return true;
    }
    return any_body(world_, bulk_, [&](const Body& other, Bulk /*bulk*/) {
      return other.box.overlaps(touched) && &other != &self_ && test(other.box);
    });
  }

  const World& world_;
  const Level& level_;
  const Body& self_;
  Bulk bulk_;
  Box noted_area_;
  boost::container::static_vector<Box, 16> neighbours_;  ///< Whatever touches the noted area.
};

/// Moves a body by one pixel, pushing the bodies in its way ahead of it. Gives false if it could not move.
bool shove(World& world, Body& body, Bulk bulk, Point step);

/// Brings along whatever stood on a crate that has moved from `from` to `to`.
void carry_riders(World& world, const Box& from, const Box& to);

/// The place itself if it is open, or else the first open place straight above the crates, platforms or
/// runners that fill it.
std::optional<Box> find_room(const World& world, const Body& body, Bulk bulk, Box place);

}  // namespace stackrun::platformer
