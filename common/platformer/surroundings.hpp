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

inline bool collides(const Prop& prop, Bulk against) {
  return against == Bulk::slight ? prop.solid() : prop.state != PropState::lost;
}

/// Calls `test(body, bulk)` for each body in play that collides with one of the given bulk, until it gives
/// true. With `Bulk::crate` that is every body.
template <class AnyWorld, class Test>
bool any_body(AnyWorld& world, Bulk against, Test test) {
  for (auto& prop : world.props) {
    if (collides(prop, against) && test(prop.body, bulk_of(prop))) return true;
  }
  if (against == Bulk::slight) return false;
  return std::ranges::any_of(
      world.players, [&](auto& player) { return player.alive() && test(player.runner.body, Bulk::slight); });
}

/// The same for only the bodies that overlap or touch `box`. Most are far away, so that is asked first.
template <class AnyWorld, class Test>
bool any_body_at(AnyWorld& world, const Box& box, Bulk against, Test test) {
  const Box area = box.grown(1);
  for (auto& prop : world.props) {
    if (prop.body.box.overlaps(area) && collides(prop, against) && test(prop.body, bulk_of(prop)))
      return true;
  }
  if (against == Bulk::slight) return false;
  for (auto& player : world.players) {
    auto& body = player.runner.body;
    if (body.box.overlaps(area) && player.alive() && test(body, Bulk::slight)) return true;
  }
  return false;
}

/// The Solids of one body, which is never in its own way.
class Surroundings {
 public:
  Surroundings(const World& world, const Body& self, Bulk bulk = Bulk::slight)
      : world_(world), level_(world.level()), self_(self), bulk_(bulk) {}

  /// Notes the platforms and bodies that are near, so that the many questions of a move need not look at the
  /// rest. It changes no answer, as long as nothing but this body moves afterwards.
  void note_neighbours();
  /// Whether it has been noted that no platform or other body touches `box`.
  bool alone_at(const Box& box) const { return neighbours_.empty() && noted_area_.encloses(box); }

  Surface contact(const Box& box, Point step) const {
    // Only a step across a line of the grid can meet a new tile, which spares most steps any look-up.
    const int edge = step.x > 0 ? box.right() : step.x < 0 ? box.x : step.y > 0 ? box.bottom() : box.y;
    if (edge % tile_px == 0) {
      if (const Surface tile = entered_tiles(box, step); tile != Surface::none) return tile;
    }
    return alone_at(box) || !runs_into_mover(box, step) ? Surface::none : Surface::firm;
  }

  bool overlaps(const Box& box) const;

 private:
  bool stands(Point cell, Tile tile) const;
  Surface entered_tiles(const Box& box, Point step) const;
  bool runs_into_mover(const Box& box, Point step) const;
  template <class Test>
  bool any_mover(const Box& box, Test test) const;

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
