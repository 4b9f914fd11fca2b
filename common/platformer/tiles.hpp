// The shapes of tiles, and where a level's objects stand among them.
#pragma once

#include <optional>

#include "common/platformer/body.hpp"
#include "common/platformer/level.hpp"

namespace stackrun::platformer {

/// The column or row that holds a pixel, also left of and above the map.
constexpr int tile_of(int px) {
  static_assert(tile_px == 1 << 3);
  return px >> 3;
}

constexpr Box tile_box(Point cell) { return {cell.x * tile_px, cell.y * tile_px, tile_px, tile_px}; }
constexpr bool is_wall(Tile tile) {
  return tile == Tile::solid || tile == Tile::ice || tile == Tile::crumble;
}
constexpr bool is_floor(Tile tile) { return is_wall(tile) || tile == Tile::one_way; }
inline Box level_box(const Level& level) { return {0, 0, level.width * tile_px, level.height * tile_px}; }

/// Calls `test(cell, tile)` for the tiles that a box overlaps and that are not empty, until it gives true.
template <class Test>
bool any_tile(const Level& level, const Box& box, Test test) {
  const int first_column = std::max(tile_of(box.x), 0);
  const int last_column = std::min(tile_of(box.right() - 1), level.width - 1);
  const int last_row = std::min(tile_of(box.bottom() - 1), level.height - 1);
  for (int row = std::max(tile_of(box.y), 0); row <= last_row; ++row) {
    for (int column = first_column; column <= last_column; ++column) {
      const Tile tile = level.tiles[row * level.width + column];
      if (tile != Tile::empty && test(Point{column, row}, tile)) return true;
    }
  }
  return false;
}

/// The way that spikes point: away from a floor, or else a ceiling, or else a wall; up if they float.
Point spike_direction(const Level& level, Point cell);
/// The half of their tile in which spikes kill.
Box spike_box(const Level& level, Point cell);
/// The half of its tile in which a spring fires.
constexpr Box spring_box(Point cell) {
  return {cell.x * tile_px, cell.y * tile_px + tile_px / 2, tile_px, tile_px / 2};
}

/// An object's box at its real size. A point is the middle of a coin, ball or platform, and the feet of
/// anything else. Spawns and walkers have one size, and stand on the bottom of whatever was drawn.
Box object_box(const LevelObject& object);

/// Moves a box out of a wall that it was placed a little way into. Nothing if it is deep inside.
std::optional<Box> clear_of_walls(const Level& level, const Box& box);

/// Where a runner appears at a spawn or a checkpoint: the lowest open place in the middle of its box.
std::optional<Box> standing_place(const Level& level, const Box& area);

}  // namespace stackrun::platformer
