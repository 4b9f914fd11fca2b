#include "common/bots/platformer_distance_field.hpp"

#include <array>
#include <limits>

#include "common/platformer/tiles.hpp"

namespace stackrun::bots {
namespace {

using platformer::is_wall;
using platformer::Tile;
using platformer::tile_of;
using platformer::tile_px;

constexpr int unit_px = 2;
constexpr int diagonal_px = 12;
constexpr int spikes_cost_px = 64;
constexpr int crumble_cost_px = 48;
/// Added for each step up that is further above the ground than a runner can get.
constexpr int flight_cost_px = 80;
constexpr int jump_and_dash_tiles = 8;

constexpr std::array<Point, 8> neighbours = {
    {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};

Box tiles_within(const Box& area, const Box& px) {
  const int x = std::max(tile_of(px.x), area.x);
  const int y = std::max(tile_of(px.y), area.y);
  return {x, y, std::max(std::min(tile_of(px.right() - 1) + 1, area.right()) - x, 0),
          std::max(std::min(tile_of(px.bottom() - 1) + 1, area.bottom()) - y, 0)};
}

/// Whether there is a wall to jump from beside a tile, or a floor, a spring or a platform's way not too far
/// below it.
bool within_jump_range(const platformer::CompiledLevel& compiled_level, Point cell) {
  const platformer::Level& level = *compiled_level.level;
  const Box below = {(cell.x - 3) * tile_px, cell.y * tile_px, 7 * tile_px, jump_and_dash_tiles * tile_px};
  const auto passes = [&](int index) { return compiled_level.platforms[index].range.overlaps(below); };
  if (std::ranges::any_of(compiled_level.platform_grid.around(below), passes)) return true;
  for (const int column : {cell.x, cell.x - 1, cell.x + 1, cell.x - 3, cell.x + 3}) {
    for (int row = cell.y; row <= cell.y + jump_and_dash_tiles; ++row) {
      const Tile tile = level.tile_at(column, row);
      if (tile == Tile::spikes) break;
      if (platformer::is_floor(tile) || tile == Tile::spring) return true;
    }
  }
  return false;
}

}  // namespace

DistanceField::DistanceField(const platformer::CompiledLevel& compiled_level, const Box& area_px,
                             std::span<const Box> goals_px)
    : compiled_level_(compiled_level),
      level_(*compiled_level.level),
      area_(tiles_within({0, 0, level_.width, level_.height}, area_px)),
      distances_(static_cast<std::size_t>(area_.width) * area_.height) {
  for (const Box& goal : goals_px) {
    // A goal is entered through its edge, so a huge one costs no more than its outline.
    const Box cells = tiles_within(area_, goal);
    for (int y = cells.y; y < cells.bottom(); ++y) {
      const int stride = y == cells.y || y == cells.bottom() - 1 ? 1 : std::max(cells.width - 1, 1);
      for (int x = cells.x; x < cells.right(); x += stride) relax({x, y}, 0);
    }
  }
}

/// Crumbling tiles give way in time, so they are no obstacle here.
bool DistanceField::fits(Point cell) const {
  const auto blocks = [&](int row) {
    const Tile tile = level_.tile_at(cell.x, row);
    return is_wall(tile) && tile != Tile::crumble;
  };
  return area_.contains(cell) && !blocks(cell.y) && !blocks(cell.y - 1);
}

std::optional<int> DistanceField::step_cost_px(Point from, Point to) const {
  const Tile entered = level_.tile_at(to.x, to.y);
  const Tile overhead = level_.tile_at(to.x, to.y - 1);
  const bool diagonal = from.x != to.x && from.y != to.y;
  if (!fits(from) || (diagonal && !(fits({from.x, to.y}) && fits({to.x, from.y})))) return std::nullopt;
  if (to.y > from.y && entered == Tile::one_way && !compiled_level_.tuning.drops_through_one_way)
    return std::nullopt;
  int cost_px = diagonal ? diagonal_px : tile_px;
  if (entered == Tile::spikes || overhead == Tile::spikes) cost_px += spikes_cost_px;
  if (entered == Tile::crumble || overhead == Tile::crumble) {
    cost_px += to.y > from.y ? crumble_cost_px : 8 * crumble_cost_px;
  }
  if (to.y < from.y && !within_jump_range(compiled_level_, to)) cost_px += flight_cost_px;
  return cost_px;
}

void DistanceField::relax(Point cell, int distance_px) {
  const int distance = distance_px / unit_px + 1;
  std::uint16_t& known = distances_[index_of(cell)];
  if (distance > std::numeric_limits<std::uint16_t>::max() || (known != 0 && known <= distance)) return;
  known = static_cast<std::uint16_t>(distance);
  open_.emplace(distance, index_of(cell));
}

bool DistanceField::advance(int tiles) {
  for (; tiles > 0 && !open_.empty(); --tiles) {
    const auto [distance, index] = open_.top();
    open_.pop();
    if (distance != distances_[index]) continue;
    const Point to = {area_.x + index % area_.width, area_.y + index / area_.width};
    for (const Point offset : neighbours) {
      const Point from = to + offset;
      if (!area_.contains(from) ||
          (distances_[index_of(from)] != 0 && distances_[index_of(from)] <= distance))
        continue;
      if (const auto cost_px = step_cost_px(from, to)) relax(from, (distance - 1) * unit_px + *cost_px);
    }
  }
  return open_.empty();
}

/// Interpolates between neighbouring tiles, so that every pixel of progress changes the result.
std::optional<int> DistanceField::distance_px(const Box& runner) const {
  const Point legs = platformer::feet(runner) - Point{0, tile_px / 2};
  const Point cell = {tile_of(legs.x), tile_of(legs.y)};
  if (!area_.contains(cell) || distances_[index_of(cell)] == 0) return std::nullopt;
  const int here = distances_[index_of(cell)];
  const auto slope = [&](Point step) {
    const auto gain = [&](Point next) {
      const int there = area_.contains(next) ? distances_[index_of(next)] : 0;
      return there == 0 ? 0 : std::clamp((here - there) * unit_px, 0, tile_px);
    };
    return gain(cell + step) - gain(cell - step);
  };
  const Point off_centre = legs - platformer::tile_box(cell).centre();
  return (here - 1) * unit_px - (slope({1, 0}) * off_centre.x + slope({0, 1}) * off_centre.y) / tile_px;
}

}  // namespace stackrun::bots
