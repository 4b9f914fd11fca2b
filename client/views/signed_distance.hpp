// Signed distances to simple shapes, negative inside. Sprites are painted with them, so any size is sharp.
#pragma once

#include "client/views/theme.hpp"

namespace stackrun::views {

/// Of a sprite, whose points run from 0 to 1.
inline constexpr Vec2 middle{0.5, 0.5};

inline float to_circle(Vec2 at, Vec2 centre, float radius) { return length(at - centre) - radius; }

inline float to_box(Vec2 at, const Rect& box, float radius = 0) {
  const Vec2 out{std::abs(at.x - box.centre().x) - box.width / 2 + radius,
                 std::abs(at.y - box.centre().y) - box.height / 2 + radius};
  return length(Vec2{std::max(out.x, 0.0F), std::max(out.y, 0.0F)}) + std::min(std::max(out.x, out.y), 0.0F) -
         radius;
}

/// A line with round ends.
inline float to_stroke(Vec2 at, Vec2 from, Vec2 to, float radius) {
  const Vec2 along = to - from;
  return to_circle(at, from + along * saturate(dot(at - from, along) / dot(along, along)), radius);
}

inline float to_diamond(Vec2 at, Vec2 centre, float radius) {
  return (std::abs(at.x - centre.x) + std::abs(at.y - centre.y) - radius) * 0.7071F;
}

/// The share of a pixel that a shape covers.
constexpr float cover(float distance, float pixel) { return saturate(0.5F - distance / pixel); }

/// The colour at one point of a sprite, built up shape by shape.
struct ShapeLayers {
  float pixel = 1;
  Color color;

  constexpr void paint(float distance, Color on_top) {
    color = on_top.alpha(cover(distance, pixel)).over(color);
  }
  /// Paints only on what is already there.
  constexpr void shade(float distance, Color on_top) { paint(distance, on_top.alpha(color.a)); }
};

}  // namespace stackrun::views
