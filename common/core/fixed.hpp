// Fixed-point numbers for game logic, which may not use floating point.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>

#include "common/core/fields.hpp"
#include "common/core/tick.hpp"

namespace stackrun {

/// A number in steps of 1/3600. With that step, any whole figure per second or per second squared is exact
/// per tick, and so is any whole percentage.
struct Fixed {
  static constexpr int steps_per_unit = ticks_per_second * ticks_per_second;

  std::int32_t steps = 0;
  STACKRUN_FIELDS(steps)

  static constexpr Fixed whole(int units) { return {units * steps_per_unit}; }
  static constexpr Fixed ratio(int above, int below) { return {above * steps_per_unit / below}; }
  /// A speed, as the distance covered in one tick.
  static constexpr Fixed per_second(int units) { return {units * ticks_per_second}; }
  /// An acceleration, as the speed gained in one tick.
  static constexpr Fixed per_second_squared(int units) { return {units}; }

  constexpr int sign() const { return (steps > 0 ? 1 : 0) - (steps < 0 ? 1 : 0); }
  constexpr Fixed magnitude() const { return {steps < 0 ? -steps : steps}; }
  /// The nearest whole number; halves go up.
  constexpr int rounded() const {
    const int raised = steps + steps_per_unit / 2;
    return (raised < 0 ? raised - steps_per_unit + 1 : raised) / steps_per_unit;
  }
  /// Rounds towards zero, so that repeated damping ends at rest.
  constexpr Fixed percent(int share) const { return {steps * share / 100}; }
  constexpr Fixed moved_towards(Fixed target, Fixed by) const {
    return {std::clamp(target.steps, steps - by.steps, steps + by.steps)};
  }
  constexpr Fixed limited_to(Fixed limit) const { return {std::clamp(steps, -limit.steps, limit.steps)}; }

  constexpr auto operator<=>(const Fixed&) const = default;
  constexpr Fixed operator-() const { return {-steps}; }
  constexpr Fixed& operator+=(Fixed other) { return *this = *this + other; }
  constexpr Fixed& operator-=(Fixed other) { return *this = *this - other; }
  friend constexpr Fixed operator+(Fixed a, Fixed b) { return {a.steps + b.steps}; }
  friend constexpr Fixed operator-(Fixed a, Fixed b) { return {a.steps - b.steps}; }
  friend constexpr Fixed operator*(Fixed a, int times) { return {a.steps * times}; }
  friend constexpr Fixed operator/(Fixed a, int parts) { return {a.steps / parts}; }
};

struct FixedVector {
  Fixed x;
  Fixed y;
  STACKRUN_FIELDS(x, y)

  constexpr bool operator==(const FixedVector&) const = default;
  constexpr bool within(Fixed limit) const { return x.limited_to(limit) == x && y.limited_to(limit) == y; }
};

/// The whole number nearest to the square root; zero for a negative number.
constexpr std::int64_t square_root(std::int64_t square) {
  if (square <= 0) return 0;
  std::int64_t root = square;
  for (std::int64_t next = (root + 1) / 2; next < root; next = (root + square / root) / 2) root = next;
  return square - root * root > root ? root + 1 : root;
}

}  // namespace stackrun
