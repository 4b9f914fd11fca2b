// The Super Rotation System: its kick tables, and which rotations count as spins.
#pragma once

#include <initializer_list>

#include "common/core/input.hpp"
#include "common/tetris/board.hpp"

namespace stackrun::tetris {

/// The value is the number of clockwise quarters.
enum class Rotation : std::uint8_t { cw = 1, half = 2, ccw = 3 };
enum class Spin : std::uint8_t { none, mini, full, last = full };

struct RotationRules {
  bool srs_plus = false;   ///< I kicks alike to both sides.
  bool all_spins = false;  ///< Any piece that cannot move after a rotation has made a mini spin.
  STACKRUN_FIELDS(srs_plus, all_spins)
};

/// `key` is one of the three rotation keys.
constexpr Rotation rotation_of(Key key) {
  return key == Key::cw ? Rotation::cw : key == Key::ccw ? Rotation::ccw : Rotation::half;
}

constexpr Facing rotated(Facing facing, Rotation rotation) {
  return static_cast<Facing>((static_cast<int>(facing) + static_cast<int>(rotation)) % facing_count);
}

/// The shifts that a rotation tries, in order. The first is always (0, 0).
struct Kicks {
  std::array<Point, 6> shifts{};
  int count = 1;

  constexpr Kicks(std::initializer_list<Point> after_zero) {
    for (const Point shift : after_zero) shifts[count++] = shift;
  }
};

namespace detail {

/// By the facing that the rotation starts from.
using KickTable = std::array<Kicks, facing_count>;

inline constexpr KickTable cw_kicks = {{{{-1, 0}, {-1, 1}, {0, -2}, {-1, -2}},
                                        {{1, 0}, {1, -1}, {0, 2}, {1, 2}},
                                        {{1, 0}, {1, 1}, {0, -2}, {1, -2}},
                                        {{-1, 0}, {-1, -1}, {0, 2}, {-1, 2}}}};
inline constexpr KickTable ccw_kicks = {{{{1, 0}, {1, 1}, {0, -2}, {1, -2}},
                                         {{1, 0}, {1, -1}, {0, 2}, {1, 2}},
                                         {{-1, 0}, {-1, 1}, {0, -2}, {-1, -2}},
                                         {{-1, 0}, {-1, -1}, {0, 2}, {-1, 2}}}};
inline constexpr KickTable half_kicks = {{{{0, 1}, {1, 1}, {-1, 1}, {1, 0}, {-1, 0}},
                                          {{1, 0}, {1, 2}, {1, 1}, {0, 2}, {0, 1}},
                                          {{0, -1}, {-1, -1}, {1, -1}, {-1, 0}, {1, 0}},
                                          {{-1, 0}, {-1, 2}, {-1, 1}, {0, 2}, {0, 1}}}};
inline constexpr KickTable i_cw_kicks = {{{{-2, 0}, {1, 0}, {-2, -1}, {1, 2}},
                                          {{-1, 0}, {2, 0}, {-1, 2}, {2, -1}},
                                          {{2, 0}, {-1, 0}, {2, 1}, {-1, -2}},
                                          {{1, 0}, {-2, 0}, {1, -2}, {-2, 1}}}};
inline constexpr KickTable i_ccw_kicks = {{{{-1, 0}, {2, 0}, {-1, 2}, {2, -1}},
                                           {{2, 0}, {-1, 0}, {2, 1}, {-1, -2}},
                                           {{1, 0}, {-2, 0}, {1, -2}, {-2, 1}},
                                           {{-2, 0}, {1, 0}, {-2, -1}, {1, 2}}}};
inline constexpr KickTable i_plus_cw_kicks = {{{{1, 0}, {-2, 0}, {-2, -1}, {1, 2}},
                                               {{-1, 0}, {2, 0}, {-1, 2}, {2, -1}},
                                               {{2, 0}, {-1, 0}, {2, 1}, {-1, -2}},
                                               {{1, 0}, {-2, 0}, {1, -2}, {-2, 1}}}};
inline constexpr KickTable i_plus_ccw_kicks = {{{{-1, 0}, {2, 0}, {2, -1}, {-1, 2}},
                                                {{-1, 0}, {2, 0}, {-1, -2}, {2, 1}},
                                                {{-2, 0}, {1, 0}, {-2, 1}, {1, -2}},
                                                {{1, 0}, {-2, 0}, {1, 2}, {-2, -1}}}};

}  // namespace detail

constexpr Kicks kicks(Shape shape, Facing from, Rotation rotation, bool srs_plus) {
  using namespace detail;
  const int row = static_cast<int>(from);
  const Kicks none(std::initializer_list<Point>{});
  if (shape == Shape::o) return none;
  if (shape != Shape::i)
    return (rotation == Rotation::cw ? cw_kicks : rotation == Rotation::ccw ? ccw_kicks : half_kicks)[row];
  if (rotation == Rotation::half) return srs_plus ? Kicks{half_kicks[row].shifts[1]} : none;
  if (rotation == Rotation::cw) return (srs_plus ? i_plus_cw_kicks : i_cw_kicks)[row];
  return (srs_plus ? i_plus_ccw_kicks : i_ccw_kicks)[row];
}

/// The corners of a T's box. The T points between the one at its facing's index and the next.
inline constexpr std::array<Point, facing_count> t_corners = {{{0, 2}, {2, 2}, {2, 0}, {0, 0}}};

/// Whether this kick makes a full T-spin of what would be a mini.
constexpr bool is_far_kick(Rotation rotation, int index) { return rotation != Rotation::half && index == 4; }

/// A piece with the spin that brought it there.
struct Placement {
  Piece piece;
  Spin spin = Spin::none;

  constexpr bool operator==(const Placement&) const = default;
};

/// What a piece that has just rotated counts as.
Spin spin_of(const Board& board, Piece piece, bool far_kick, RotationRules rules);

/// The piece after the first kick that fits, if any does.
std::optional<Placement> try_rotate(const Board& board, Piece piece, Rotation rotation, RotationRules rules);

}  // namespace stackrun::tetris
