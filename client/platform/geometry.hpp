// Points and rectangles for drawing, with y running down.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

namespace stackrun::platform {

/// A whole turn, in radians.
inline constexpr float tau = 2 * std::numbers::pi_v<float>;

struct Vec2 {
  float x = 0;
  float y = 0;

  constexpr Vec2() = default;
  /// Takes any kind of number, because most coordinates start as a cell or a pixel of the integer game.
  template <class X, class Y>
  constexpr Vec2(X across, Y down) : x(static_cast<float>(across)), y(static_cast<float>(down)) {}

  constexpr bool operator==(const Vec2&) const = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator*(Vec2 a, float k) { return {a.x * k, a.y * k}; }
  friend constexpr Vec2 operator/(Vec2 a, float k) { return {a.x / k, a.y / k}; }
  constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
};

constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline float length(Vec2 v) { return std::sqrt(dot(v, v)); }
/// The same direction with length one. Zero stays zero.
inline Vec2 unit(Vec2 v) { return v / std::max(length(v), 1e-6F); }
/// Length one, at an angle clockwise from the right.
inline Vec2 heading(float radians) { return {std::cos(radians), std::sin(radians)}; }
constexpr float mix(float from, float to, float t) { return from + (to - from) * t; }
constexpr Vec2 mix(Vec2 from, Vec2 to, float t) { return from + (to - from) * t; }
constexpr float saturate(float value) { return std::clamp(value, 0.0F, 1.0F); }

struct Rect {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;

  constexpr Rect() = default;
  template <class X, class Y, class W, class H>
  constexpr Rect(X left, Y top, W across, H down) : Rect(Vec2{left, top}, Vec2{across, down}) {}
  constexpr Rect(Vec2 corner, Vec2 extent) : x(corner.x), y(corner.y), width(extent.x), height(extent.y) {}
  static constexpr Rect around(Vec2 centre, Vec2 size) { return {centre - size / 2, size}; }

  constexpr bool operator==(const Rect&) const = default;
  constexpr float right() const { return x + width; }
  constexpr float bottom() const { return y + height; }
  constexpr Vec2 origin() const { return {x, y}; }
  constexpr Vec2 size() const { return {width, height}; }
  /// The point that is these shares of the way across and down.
  constexpr Vec2 at(float across, float down) const { return {x + width * across, y + height * down}; }
  constexpr Vec2 centre() const { return at(0.5F, 0.5F); }
  constexpr Rect moved(Vec2 by) const { return {origin() + by, size()}; }
  constexpr Rect grown(float by) const { return {x - by, y - by, width + 2 * by, height + 2 * by}; }
  constexpr bool contains(Vec2 p) const { return p.x >= x && p.x < right() && p.y >= y && p.y < bottom(); }
  constexpr bool overlaps(const Rect& other) const {
    return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
  }
  constexpr Rect within(const Rect& other) const {
    const Vec2 corner{std::max(x, other.x), std::max(y, other.y)};
    return {corner.x, corner.y, std::max(0.0F, std::min(right(), other.right()) - corner.x),
            std::max(0.0F, std::min(bottom(), other.bottom()) - corner.y)};
  }
};

}  // namespace stackrun::platform
