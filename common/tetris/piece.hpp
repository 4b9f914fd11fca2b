// The seven pieces and the cells that they cover. x runs right and y runs up.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "common/core/geometry.hpp"

namespace stackrun::tetris {

inline constexpr int board_width = 10;
inline constexpr int visible_rows = 20;
inline constexpr int board_height = 40;

enum class Shape : std::uint8_t { i, o, t, j, l, s, z, last = z };
inline constexpr int shape_count = 7;
inline constexpr std::string_view shape_letters = "IOTJLSZ";

constexpr char letter_of(Shape shape) { return shape_letters[static_cast<int>(shape)]; }

/// Takes either case.
constexpr std::optional<Shape> shape_named(char letter) {
  const bool lower = letter >= 'a' && letter <= 'z';
  const std::size_t index = shape_letters.find(lower ? static_cast<char>(letter - 'a' + 'A') : letter);
  if (index == std::string_view::npos) return std::nullopt;
  return static_cast<Shape>(index);
}

/// The rotation states 0, R, 2 and L.
enum class Facing : std::uint8_t { north, east, south, west, last = west };
inline constexpr int facing_count = 4;

using Cells = std::array<Point, 4>;

/// What a shape covers in one facing, relative to the bottom-left corner of its box.
struct ShapeLayout {
  Cells cells;
  Point low;   ///< The least x and y of the cells.
  Point high;  ///< The greatest.
};

namespace detail {

struct Spawn {
  int box_size;
  Cells cells;
};

inline constexpr std::array<Spawn, shape_count> spawns = {{
    {4, {{{0, 2}, {1, 2}, {2, 2}, {3, 2}}}},
    {2, {{{0, 0}, {1, 0}, {0, 1}, {1, 1}}}},
    {3, {{{0, 1}, {1, 1}, {2, 1}, {1, 2}}}},
    {3, {{{0, 1}, {1, 1}, {2, 1}, {0, 2}}}},
    {3, {{{0, 1}, {1, 1}, {2, 1}, {2, 2}}}},
    {3, {{{0, 1}, {1, 1}, {1, 2}, {2, 2}}}},
    {3, {{{1, 1}, {2, 1}, {0, 2}, {1, 2}}}},
}};

constexpr ShapeLayout make_layout(const Cells& cells) {
  ShapeLayout layout{cells, cells[0], cells[0]};
  for (const Point cell : cells) {
    layout.low = {std::min(layout.low.x, cell.x), std::min(layout.low.y, cell.y)};
    layout.high = {std::max(layout.high.x, cell.x), std::max(layout.high.y, cell.y)};
  }
  return layout;
}

inline constexpr auto shape_layouts = [] {
  std::array<std::array<ShapeLayout, facing_count>, shape_count> table{};
  for (int shape = 0; shape < shape_count; ++shape) {
    Cells cells = spawns[shape].cells;
    for (ShapeLayout& layout : table[shape]) {
      layout = make_layout(cells);
      for (Point& cell : cells) cell = {cell.y, spawns[shape].box_size - 1 - cell.x};
    }
  }
  return table;
}();

}  // namespace detail

constexpr const ShapeLayout& shape_layout(Shape shape, Facing facing) {
  return detail::shape_layouts[static_cast<int>(shape)][static_cast<int>(facing)];
}

/// How many facings cover different cells. The later ones repeat these.
constexpr int distinct_facings(Shape shape) {
  if (shape == Shape::o) return 1;
  return shape == Shape::i || shape == Shape::s || shape == Shape::z ? 2 : 4;
}

struct Piece {
  Shape shape = Shape::i;
  Facing facing = Facing::north;
  std::int8_t x = 0;  ///< Of the box's bottom-left corner, which may lie outside the board.
  std::int8_t y = 0;
  STACKRUN_FIELDS(shape, facing, x, y)

  constexpr bool operator==(const Piece&) const = default;

  static constexpr Piece at(Shape shape, Facing facing, Point corner) {
    return {shape, facing, static_cast<std::int8_t>(corner.x), static_cast<std::int8_t>(corner.y)};
  }
  /// Centred, with its lowest cells on the first hidden row.
  static constexpr Piece spawned(Shape shape) {
    return at(shape, Facing::north,
              {shape == Shape::o ? 4 : 3, visible_rows - shape_layout(shape, Facing::north).low.y});
  }

  constexpr Point corner() const { return {x, y}; }
  constexpr Piece moved(Point by) const { return at(shape, facing, corner() + by); }
  constexpr Point low() const { return corner() + shape_layout(shape, facing).low; }
  constexpr Point high() const { return corner() + shape_layout(shape, facing).high; }
  constexpr Cells cells() const {
    Cells placed = shape_layout(shape, facing).cells;
    for (Point& cell : placed) cell = cell + corner();
    return placed;
  }

  /// Two pieces cover the same cells exactly when these are equal.
  constexpr Piece canonical() const {
    const auto first = static_cast<Facing>(static_cast<int>(facing) & (distinct_facings(shape) - 1));
    return at(shape, first, low() - shape_layout(shape, first).low);
  }

  /// Whether all of it is on the board.
  constexpr bool valid() const {
    return low().x >= 0 && low().y >= 0 && high().x < board_width && high().y < board_height;
  }
};

}  // namespace stackrun::tetris
