#include "common/platformer/safe_places.hpp"

#include <array>
#include <vector>

#include "common/platformer/runner.hpp"
#include "common/platformer/tiles.hpp"

namespace stackrun::platformer {
namespace {

constexpr int search_radius_tiles = 16;

bool is_lasting_floor(Tile tile) { return is_floor(tile) && tile != Tile::crumble; }

/// The area that a box sweeps as it falls to a tile that `holds` it, or else to the bottom of the level.
Box fall_path(const Level& level, Box box, bool (*holds)(Tile) = is_lasting_floor) {
  int row = tile_of(box.bottom() + tile_px - 1);
  const auto stops = [&](Point /*cell*/, Tile tile) { return holds(tile); };
  while (row < level.height && !any_tile(level, {box.x, row * tile_px, box.width, 1}, stops)) ++row;
  box.height = row * tile_px - box.y;
  return box;
}

std::optional<Hazard> hazard_on(const CompiledLevel& compiled_level, const Box& path) {
  const Level& level = *compiled_level.level;
  const auto crosses = [&](const Mover& platform) { return platform.range.overlaps(path); };
  const auto hurts = [&](Point cell, Tile tile) {
    return tile == Tile::spikes && hurt_box(path).overlaps(spike_box(level, cell));
  };
  const auto is_spring = [](Point /*cell*/, Tile tile) { return tile == Tile::spring; };
  if (std::ranges::any_of(compiled_level.platforms, crosses)) return Hazard::platform;
  if (any_tile(level, path, hurts)) return Hazard::spikes;
  if (any_tile(level, path, is_spring)) return Hazard::spring;
  if (path.bottom() >= level_box(level).bottom()) return Hazard::pit;
  return std::nullopt;
}

/// A runner who stands in the middle of a tile, if that is on a lasting floor and safe.
std::optional<Box> safe_place_in(const CompiledLevel& compiled_level, Point cell) {
  const Box box = object_box({.kind = ObjectKind::spawn, .box = tile_box(cell)});
  if (!is_on_safe_ground(compiled_level, box) || clear_of_walls(*compiled_level.level, box) != box)
    return std::nullopt;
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
  return !hazard_on(compiled_level, fall_path(*compiled_level.level, box));
}

std::optional<Hazard> hazard_at(const CompiledLevel& compiled_level, const Box& box) {
  if (is_safe_place(compiled_level, box)) return std::nullopt;
  return hazard_on(compiled_level, fall_path(*compiled_level.level, box, is_floor)).value_or(Hazard::crumble);
}

bool is_on_safe_ground(const CompiledLevel& compiled_level, const Box& box) {
  return box.bottom() % tile_px == 0 &&
         is_lasting_floor(compiled_level.level->tile_at(tile_of(box.centre().x), tile_of(box.bottom()))) &&
         is_safe_place(compiled_level, box);
}

RespawnPlace safe_respawn_place(const CompiledLevel& compiled_level, const Box& spawn) {
  if (compiled_level.config.time_trial || is_safe_place(compiled_level, spawn)) return {spawn};
  if (const std::optional<RespawnPlace> place = place_on_platform(compiled_level, spawn)) return *place;
  return {nearest_safe_ground(compiled_level, spawn).value_or(spawn)};
}

}  // namespace stackrun::platformer
