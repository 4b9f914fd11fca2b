// How an axis-aligned box moves among solids: whole pixels, one axis at a time, so that it cannot tunnel.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <cstdlib>
#include <optional>

#include "common/core/fixed.hpp"
#include "common/core/geometry.hpp"
#include "common/platformer/tuning.hpp"

namespace stackrun::platformer {

inline constexpr int max_body_px = 64;           ///< On each side.
inline constexpr int max_distance_px = 1 << 16;  ///< From the origin; far outside the largest level.
inline constexpr int crush_nudge_px = 3;

inline constexpr Point one_up = {0, -1};
inline constexpr Point one_down = {0, 1};

enum class Surface : std::uint8_t {
  none,
  firm,
  ice,    ///< Little grip underfoot.
  slick,  ///< Firm underfoot, but no wall to slide down or jump from.
};

/// Whatever stops a body. `contact` gives the surface in the way of a step of one pixel along one axis, and
/// `overlaps` tells whether a box is inside something solid.
template <class T>
concept Solids = requires(const T& solids, Box box, Point step) {
  { solids.contact(box, step) } -> std::same_as<Surface>;
  { solids.overlaps(box) } -> std::same_as<bool>;
};

struct Body {
  Box box;
  FixedVector remainder;  ///< The true place is this far from `box`: at most half a pixel.
  FixedVector speed;      ///< Pixels per tick.
  STACKRUN_FIELDS(box, remainder, speed)

  constexpr bool valid() const {
    const auto placed = [](int px) { return px > -max_distance_px && px < max_distance_px; };
    const auto sized = [](int px) { return px > 0 && px <= max_body_px; };
    return placed(box.x) && placed(box.y) && sized(box.width) && sized(box.height) &&
           remainder.within(Fixed::ratio(1, 2)) && speed.within(max_speed);
  }
};

enum class Axis { x, y };

constexpr int sign(int number) { return (number > 0 ? 1 : 0) - (number < 0 ? 1 : 0); }
constexpr Point along(Axis axis, int px) { return axis == Axis::x ? Point{px, 0} : Point{0, px}; }
constexpr Fixed& part(FixedVector& vector, Axis axis) { return axis == Axis::x ? vector.x : vector.y; }
constexpr Point feet(const Box& box) { return {box.centre().x, box.bottom()}; }

/// The smallest box that holds both.
constexpr Box hull(const Box& a, const Box& b) {
  const int x = std::min(a.x, b.x);
  const int y = std::min(a.y, b.y);
  return {x, y, std::max(a.right(), b.right()) - x, std::max(a.bottom(), b.bottom()) - y};
}

/// Whether `other` is directly in the way of one step. A box that is already inside may leave.
constexpr bool runs_into(const Box& box, Point step, const Box& other) {
  return box.moved(step).overlaps(other) && !box.overlaps(other);
}

/// Adds a distance to the sub-pixel remainder, and takes out the whole pixels.
constexpr int take_pixels(Fixed& remainder, Fixed distance) {
  const int pixels = (remainder + distance).rounded();
  remainder += distance - Fixed::whole(pixels);
  return pixels;
}

/// Moves a body, and gives true if it ends up against something. The speed is the caller's to change.
template <Axis axis, Solids S>
bool move_until_hit(Body& body, const S& solids, Fixed distance) {
  if (distance == Fixed{}) return false;
  const Point step = along(axis, distance > Fixed{} ? 1 : -1);
  int pixels = std::abs(take_pixels(part(body.remainder, axis), distance));
  while (solids.contact(body.box, step) == Surface::none) {
    if (pixels-- == 0) return false;
    body.box = body.box.moved(step);
  }
  part(body.remainder, axis) = {};
  return true;
}

/// Moves a box by one pixel, unless something is in the way.
template <Solids S>
bool try_step(Box& box, const S& solids, Point step) {
  if (solids.contact(box, step) != Surface::none) return false;
  box = box.moved(step);
  return true;
}

/// Carries `box` if it rode a solid that has gone from `from` to `to`, and otherwise pushes it out of the
/// solid's way. `step(Point)` moves `box` by one pixel or gives false, as `try_step` does. A box that was
/// blocked may be left inside the solid: call `nearest_free` once every solid has moved.
template <std::predicate<Point> Step>
void follow_solid(const Box& box, const Box& from, const Box& to, Step step) {
  const auto shift = [&](Axis axis, int px) {
    int left = std::abs(px);
    while (left > 0 && step(along(axis, sign(px)))) --left;
  };
  const Point by = {to.x - from.x, to.y - from.y};
  if (runs_into(box, one_down, from)) {
    // Up first and down last, so that the rider never drags along the solid's inside.
    shift(Axis::y, std::min(by.y, 0));
    shift(Axis::x, by.x);
    shift(Axis::y, std::max(by.y, 0));
    return;
  }
  const Box after_x = from.moved({by.x, 0});
  if (by.x != 0 && hull(from, after_x).overlaps(box)) {
    shift(Axis::x, by.x > 0 ? to.right() - box.x : to.x - box.right());
  }
  if (by.y != 0 && hull(after_x, to).overlaps(box)) {
    shift(Axis::y, by.y > 0 ? to.bottom() - box.y : to.y - box.bottom());
  }
}

/// The box itself if it is in the open, or else nudged straight out by up to `reach_px`. Nothing means that
/// it is crushed.
template <class S>
std::optional<Box> nearest_free(const Box& box, const S& solids, int reach_px = crush_nudge_px) {
  if (!solids.overlaps(box)) return box;
  for (int px = 1; px <= reach_px; ++px) {
    for (const Point by : {Point{0, -px}, Point{-px, 0}, Point{px, 0}, Point{0, px}}) {
      if (!solids.overlaps(box.moved(by))) return box.moved(by);
    }
  }
  return std::nullopt;
}

}  // namespace stackrun::platformer
