#include "common/platformer/safe_places.hpp"

#include <array>
#include <vector>

#include "common/platformer/runner.hpp"
#include "common/platformer/tiles.hpp"

namespace stackrun::platformer {
namespace {

constexpr int short_patrol_px = 4 * tile_px;
constexpr int search_radius_tiles = 16;

bool is_lasting_floor(Tile tile) { return is_floor(tile) && tile != Tile::crumble; }

/// The area that a box sweeps as it falls to a lasting floor, or else to the bottom of the level.
Box fall_path(const Level& level, Box box) {
  int row = tile_of(box.bottom() + tile_px - 1);
  const auto lasts = [](Point /*cell*/, Tile tile) { return is_lasting_floor(tile); };
  while (row < level.height && !any_tile(level, {box.x, row * tile_px, box.width, 1}, lasts)) ++row;
  box.height = row * tile_px - box.y;
  return box;
}

bool meets_spikes_or_spring(const Level& level, const Box& path) {
  return any_tile(level, path, [&](Point cell, Tile tile) {
    return tile == Tile::spring || (tile == Tile::spikes && hurt_box(path).overlaps(spike_box(level, cell)));
  });
}

/// A runner who stands in the middle of a tile, if that is on a lasting floor and safe.
std::optional<Box> safe_place_in(const CompiledLevel& compiled_level, Point cell) {
  const Level& level = *compiled_level.level;
  if (!is_lasting_floor(level.tile_at(cell.x, cell.y + 1))) return std::nullopt;
  const Box box = object_box({.kind = ObjectKind::spawn, .box = tile_box(cell)});
  if (clear_of_walls(level, box) != box || !is_safe_place(compiled_level, box)) return std::nullopt;
  return box;
}

std::optional<RespawnPlace> place_on_platform(const CompiledLevel& compiled_level, const Box& spawn) {
  const Box path = fall_path(*compiled_level.level, spawn);
  std::optional<RespawnPlace> highest;
  for (int index = 0; index < std::ssize(compiled_level.platforms); ++index) {
    const Box platform = compiled_level.platforms[index].box_at(0);
    const Box place = spawn.moved({0, platform.y - spawn.bottom()});
    if (platform.overlaps(path) && (!highest || place.y < highest->box.y)) highest = {place, index};
  }
  return highest;
}

/// A breadth-first search through open tiles, so that the place is never behind a wall.
std::optional<Box> nearest_safe_ground(const CompiledLevel& compiled_level, const Box& spawn) {
  constexpr int side = 2 * search_radius_tiles + 1;
  const Level& level = *compiled_level.level;
  const Point start = {tile_of(spawn.centre().x), tile_of(spawn.bottom() - 1)};
  const Box area = Box{start.x, start.y, 1, 1}.grown(search_radius_tiles);
  std::array<std::array<bool, side>, side> seen{};
  std::vector<Point> queue = {start};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const Point cell = queue[next];
    if (const std::optional<Box> place = safe_place_in(compiled_level, cell)) return place;
    for (const Point step : {one_down, Point{-1, 0}, Point{1, 0}, one_up}) {
      const Point to = cell + step;
      const bool inside = area.contains(to) && Box{0, 0, level.width, level.height}.contains(to);
      if (!inside || is_wall(level.tile_at(to.x, to.y)) || seen[to.y - area.y][to.x - area.x]) continue;
      seen[to.y - area.y][to.x - area.x] = true;
      queue.push_back(to);
    }
  }
  return std::nullopt;
}

}  // namespace

bool is_safe_place(const CompiledLevel& compiled_level, const Box& box) {
  const Level& level = *compiled_level.level;
  const Box path = fall_path(level, box);
  const auto crosses = [&](const Mover& mover) { return mover.range.overlaps(path); };
  const auto is_short_patrol_across = [&](const Mover& walker) {
    return walker.range.width <= short_patrol_px && crosses(walker);
  };
  return path.bottom() < level_box(level).bottom() && !meets_spikes_or_spring(level, path) &&
         std::ranges::none_of(compiled_level.platforms, crosses) &&
         std::ranges::none_of(compiled_level.walkers, is_short_patrol_across);
}

std::optional<Box> safe_place_underfoot(const CompiledLevel& compiled_level, const Box& box) {
  if (box.bottom() % tile_px != 0) return std::nullopt;
  const int row = tile_of(box.bottom() - 1);
  const std::optional<Box> left = safe_place_in(compiled_level, {tile_of(box.x), row});
  return left ? left : safe_place_in(compiled_level, {tile_of(box.right() - 1), row});
}

RespawnPlace safe_respawn_place(const CompiledLevel& compiled_level, const Box& spawn) {
  if (is_safe_place(compiled_level, spawn)) return {spawn};
  if (const std::optional<RespawnPlace> place = place_on_platform(compiled_level, spawn)) return *place;
  return {nearest_safe_ground(compiled_level, spawn).value_or(spawn)};
}

}  // namespace stackrun::platformer
