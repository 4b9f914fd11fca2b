// Easing curves, smoothing and repeatable noise for animation.
#pragma once

#include <cstdint>

#include "client/views/theme.hpp"

namespace stackrun::views {

constexpr float ease_out(float t) {
  const float left = 1 - saturate(t);
  return 1 - left * left * left;
}

constexpr float smooth(float t) { return saturate(t) * saturate(t) * (3 - 2 * saturate(t)); }

/// Rises from 0 at the start over `in_s`, and falls to 0 at `life_s` over `out_s`.
constexpr float envelope(float age_s, float life_s, float in_s, float out_s) {
  return saturate(age_s / in_s) * saturate((life_s - age_s) / out_s);
}

/// For exponential smoothing at any frame rate: the share of the remaining distance to cover in this frame.
inline float smoothing_share(float rate_per_s, float elapsed_s) {
  return 1 - std::exp(-rate_per_s * elapsed_s);
}

/// Swings between 0 and 1.
inline float pulse(float time_s, float hertz) { return 0.5F + 0.5F * std::sin(time_s * hertz * tau); }

inline float fraction(float value) { return value - std::floor(value); }
inline int floor_int(float value) { return static_cast<int>(std::floor(value)); }

/// A number from 0 to 1 that is always the same for the same pair.
constexpr float noise(int index, int salt) {
  std::uint32_t bits =
      static_cast<std::uint32_t>(index) * 0x9E3779B1 + static_cast<std::uint32_t>(salt) * 0x7F4A7C15;
  bits = (bits ^ bits >> 15) * 0x2C1B3C6D;
  bits = (bits ^ bits >> 13) * 0x297A2D39;
  return static_cast<float>(bits >> 8) / (1 << 24);
}

/// Passes smoothly through `noise` at each whole number.
inline float smooth_noise(float at, int salt) {
  return mix(noise(floor_int(at), salt), noise(floor_int(at) + 1, salt), smooth(fraction(at)));
}

}  // namespace stackrun::views
