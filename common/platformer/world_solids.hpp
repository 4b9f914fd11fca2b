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
enum class CollisionClass {
  non_solid,
  crate,
  held_crate,  ///< Can also be dragged down through one-way platforms.
};

inline CollisionClass collision_class_of(const Prop& prop) {
  if (prop.kind != ObjectKind::crate) return CollisionClass::non_solid;
  return prop.state == PropState::held ? CollisionClass::held_crate : CollisionClass::crate;
}

inline bool collides(const Prop& prop, CollisionClass against) {
  return against == CollisionClass::non_solid ? prop.solid() : prop.state != PropState::lost;
}

/// Calls `test(body, collision_class)` for each body in play that collides with the given class, until it
/// gives true. With `CollisionClass::crate` that is every body.
template <class AnyWorld, class Test>
bool any_body(AnyWorld& world, CollisionClass against, Test test) {
  for (auto& prop : world.props) {
    if (collides(prop, against) && test(prop.body, collision_class_of(prop))) return true;
  }
  if (against == CollisionClass::non_solid) return false;
  return std::ranges::any_of(world.players, [&](auto& player) {
    return player.alive() && test(player.runner.body, CollisionClass::non_solid);
  });
}

/// The same for only the bodies that overlap or touch `box`. Most are far away, so distance is tested first.
template <class AnyWorld, class Test>
bool any_body_at(AnyWorld& world, const Box& box, CollisionClass against, Test test) {
  const Box area = box.grown(1);
  for (auto& prop : world.props) {
    if (prop.body.box.overlaps(area) && collides(prop, against) && test(prop.body, collision_class_of(prop)))
      return true;
  }
  if (against == CollisionClass::non_solid) return false;
  for (auto& player : world.players) {
    auto& body = player.runner.body;
    if (body.box.overlaps(area) && player.alive() && test(body, CollisionClass::non_solid)) return true;
  }
  return false;
}

/// The Solids of one body, which is never in its own way.
class WorldSolids {
 public:
  WorldSolids(const World& world, const Body& self,
              CollisionClass collision_class = CollisionClass::non_solid)
      : world_(world), level_(world.level()), self_(self), collision_class_(collision_class) {}

  /// Caches the platforms and bodies that are near, so that the many queries of a move skip the rest. It
  /// changes no result, as long as nothing but this body moves afterwards.
  void cache_neighbours();
  /// Whether the cache shows that no platform or other body touches `box`.
  bool alone_at(const Box& box) const { return neighbours_.empty() && cached_area_.encloses(box); }

  Surface contact(const Box& box, Point step) const {
    // Only a step across a line of the grid can meet a new tile, which spares most steps any look-up.
    const int edge = step.x > 0 ? box.right() : step.x < 0 ? box.x : step.y > 0 ? box.bottom() : box.y;
    if (edge % tile_px == 0) {
      if (const Surface tile = entered_tiles(box, step); tile != Surface::none) return tile;
    }
    return alone_at(box) || !runs_into_mover(box, step) ? Surface::none : Surface::firm;
  }

  /// A crate has its own speed and that of whatever it rides on.
  FixedVector contact_speed(const Box& box, Point step) const {
    return alone_at(box) ? FixedVector{} : mover_speed(box, step);
  }

  bool overlaps(const Box& box) const;

 private:
  bool is_intact(Point cell, Tile tile) const;
  Surface entered_tiles(const Box& box, Point step) const;
  bool runs_into_mover(const Box& box, Point step) const;
  FixedVector mover_speed(const Box& box, Point step) const;
  template <class Test>
  bool any_mover(const Box& box, Test test) const;

  const World& world_;
  const Level& level_;
  const Body& self_;
  CollisionClass collision_class_;
  Box cached_area_;
  boost::container::static_vector<Box, 16> neighbours_;  ///< Whatever touches the cached area.
};

/// Moves a body by one pixel, pushing the bodies in its way ahead of it. Gives false if it could not move.
bool push_body(World& world, Body& body, CollisionClass collision_class, Point step);

/// Brings along whatever stood on a crate that has moved from `from` to `to`.
void carry_riders(World& world, const Box& from, const Box& to);

/// The place itself if it is open, or else the first open place straight above the crates, platforms or
/// runners that fill it.
std::optional<Box> find_free_place(const World& world, const Body& body, CollisionClass collision_class,
                                   Box place);

}  // namespace stackrun::platformer
