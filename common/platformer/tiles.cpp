#include "common/platformer/tiles.hpp"

#include <array>

#include "common/platformer/runner.hpp"

namespace stackrun::platformer {
namespace {

struct Shape {
  int width = 0;
  int height = 0;
  bool centred = false;
  bool resizable = true;
};

/// By ObjectKind.
constexpr std::array<Shape, static_cast<int>(ObjectKind::last) + 1> default_shapes = {{
    {.width = runner_width_px, .height = runner_height_px, .resizable = false},
    {.width = 8, .height = 24},
    {.width = 8, .height = 24},
    {.width = 8, .height = 8, .centred = true},
    {.width = 24, .height = 8, .centred = true},
    {.width = 8, .height = 8, .resizable = false},
    {.width = 8, .height = 8, .centred = true},
    {.width = 12, .height = 12},
}};

struct Walls {
  const Level& level;

  bool overlaps(const Box& box) const {
    return box.x < 0 || box.right() > level_box(level).right() ||
           any_tile(level, box, [](Point /*cell*/, Tile tile) { return is_wall(tile); });
  }
};

}  // namespace

Point spike_direction(const Level& level, Point cell) {
  if (is_floor(level.tile_at(cell.x, cell.y + 1))) return one_up;
  for (const Point way : {one_down, Point{1, 0}, Point{-1, 0}}) {
    if (is_wall(level.tile_at(cell.x - way.x, cell.y - way.y))) return way;
  }
  return one_up;
}

Box spike_box(const Level& level, Point cell) {
  constexpr int half = tile_px / 2;
  const Point way = spike_direction(level, cell);
  const Box tile = tile_box(cell);
  return {tile.x + (way.x < 0 ? half : 0), tile.y + (way.y < 0 ? half : 0), way.x != 0 ? half : tile_px,
          way.y != 0 ? half : tile_px};
}

Box object_box(const LevelObject& object) {
  const Shape& shape = default_shapes[static_cast<int>(object.kind)];
  const Box& drawn = object.box;
  const int width = shape.resizable && drawn.width > 0 ? drawn.width : shape.width;
  const int height = shape.resizable && drawn.height > 0 ? drawn.height : shape.height;
  const int bottom = drawn.bottom() + (shape.centred && drawn.height == 0 ? height / 2 : 0);
  return {drawn.centre().x - width / 2, bottom - height, width, height};
}

std::optional<Box> clear_of_walls(const Level& level, const Box& box) {
  return nearest_free(box, Walls{level}, tile_px - 1);
}

std::optional<Box> standing_place(const Level& level, const Box& area) {
  const Box lowest = object_box({.kind = ObjectKind::spawn, .box = area});
  for (Box box = lowest; box.bottom() > area.y - tile_px;
       box.y = tile_of(box.bottom() - 1) * tile_px - box.height) {
    if (!Walls{level}.overlaps(box)) return box;
  }
  return clear_of_walls(level, lowest);
}

}  // namespace stackrun::platformer
