// Colours with premultiplied alpha, so that paint and added light share one blend mode and one draw call.
#pragma once

#include <array>
#include <cstdint>

#include "client/platform/geometry.hpp"

namespace stackrun::platform {

/// Red, green, blue and alpha, as the graphics card takes them.
using Rgba = std::array<std::uint8_t, 4>;

/// Channels run from 0 to 1. The default is transparent.
struct Color {
  float r = 0;
  float g = 0;
  float b = 0;
  float a = 0;

  constexpr bool operator==(const Color&) const = default;

  constexpr Color alpha(float opacity) const { return {r * opacity, g * opacity, b * opacity, a * opacity}; }
  /// Brightens what is behind it and hides none of it.
  constexpr Color additive() const { return {r, g, b, 0}; }
  constexpr Color darker(float by) const { return {r * (1 - by), g * (1 - by), b * (1 - by), a}; }
  constexpr Color lighter(float by) const { return {mix(r, a, by), mix(g, a, by), mix(b, a, by), a}; }
  /// This colour painted on top of another.
  constexpr Color over(Color under) const {
    const Color rest = under.alpha(1 - a);
    return {r + rest.r, g + rest.g, b + rest.b, a + rest.a};
  }

  constexpr Rgba bytes() const {
    const auto byte = [](float channel) { return static_cast<std::uint8_t>(saturate(channel) * 255.99F); };
    return {byte(r), byte(g), byte(b), byte(a)};
  }
};

/// An opaque colour from 0xRRGGBB.
constexpr Color rgb(std::uint32_t hex) {
  const auto channel = [hex](int shift) { return static_cast<float>(hex >> shift & 0xFF) / 255; };
  return {channel(16), channel(8), channel(0), 1};
}

constexpr Color mix(Color from, Color to, float t) {
  return {mix(from.r, to.r, t), mix(from.g, to.g, t), mix(from.b, to.b, t), mix(from.a, to.a, t)};
}

inline constexpr Color white = rgb(0xFFFFFF);
inline constexpr Color black = rgb(0x000000);

}  // namespace stackrun::platform
