// Points and axis-aligned boxes in whole units.
#pragma once

#include <cstdint>

#include "common/core/fields.hpp"

namespace stackrun {

struct Point {
  std::int32_t x = 0;
  std::int32_t y = 0;
  STACKRUN_FIELDS(x, y)

  constexpr bool operator==(const Point&) const = default;
  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
};

/// Covers x to x + width - 1 and y to y + height - 1, with y running down.
struct Box {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t width = 0;
  std::int32_t height = 0;
  STACKRUN_FIELDS(x, y, width, height)

  constexpr bool operator==(const Box&) const = default;
  constexpr int right() const { return x + width; }
  constexpr int bottom() const { return y + height; }
  constexpr Point centre() const { return {x + width / 2, y + height / 2}; }
  constexpr Box moved(Point by) const { return {x + by.x, y + by.y, width, height}; }
  constexpr Box grown(int by) const { return {x - by, y - by, width + 2 * by, height + 2 * by}; }
  constexpr bool contains(Point p) const { return p.x >= x && p.x < right() && p.y >= y && p.y < bottom(); }
  constexpr bool encloses(const Box& other) const {
    return other.x >= x && other.right() <= right() && other.y >= y && other.bottom() <= bottom();
  }
  /// Both gaps on an axis must be negative. One test of their signs spares an unpredictable branch.
  constexpr bool overlaps(const Box& other) const {
    return ((x - other.right()) & (other.x - right())) < 0 &&
           ((y - other.bottom()) & (other.y - bottom())) < 0;
  }
};

}  // namespace stackrun
