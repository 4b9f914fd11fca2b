#include "common/platformer/compiled_level.hpp"

#include "common/platformer/tiles.hpp"

namespace stackrun::platformer {
namespace {

constexpr int usual_platform_px_per_s = 40;
constexpr int usual_walker_px_per_s = 30;

/// How far a mover is into its round trip.
int trip_px(const Mover& mover, int clock_ticks) {
  const std::int64_t travelled = std::int64_t{clock_ticks} * mover.speed_px_per_s / ticks_per_second;
  return static_cast<int>((travelled + mover.head_start_px) %
                          std::max(2 * mover.stops.back().distance_px, 1));
}

Mover start_mover(const Box& box, int speed_px_per_s, int usual_px_per_s) {
  return {.stops = {{box, 0}},
          .speed_px_per_s = speed_px_per_s > 0 ? speed_px_per_s : usual_px_per_s,
          .range = box};
}

void add_stop(Mover& mover, const Box& box) {
  const Mover::Stop last = mover.stops.back();
  const std::int64_t across = box.x - last.box.x;
  const std::int64_t down = box.y - last.box.y;
  const auto length_px = static_cast<int>(square_root(across * across + down * down));
  if (length_px > 0) mover.stops.push_back({box, last.distance_px + length_px});
  mover.range = hull(mover.range, box);
}

Mover make_platform(const LevelObject& object) {
  const Box box = object_box(object);
  Mover platform = start_mover(box, object.speed_px_per_s, usual_platform_px_per_s);
  for (const Point offset : object.path) add_stop(platform, box.moved(offset));
  return platform;
}

/// A walker drops to the floor below it, and turns at walls, spikes and ledges.
Mover make_walker(const Level& level, const LevelObject& object) {
  Box box = object_box(object);
  const int column = tile_of(box.centre().x);
  int row = tile_of(box.centre().y);
  while (row < level.height && !is_floor(level.tile_at(column, row + 1))) ++row;
  if (row >= level.height) return start_mover(box, object.speed_px_per_s, usual_walker_px_per_s);

  const auto patrol_end = [&](int way) {
    const auto walkable = [&](int at) {
      const Tile tile = level.tile_at(at, row);
      return !is_wall(tile) && tile != Tile::spikes && is_floor(level.tile_at(at, row + 1));
    };
    int end = column;
    while (walkable(end + way)) end += way;
    return tile_box({end, row});
  };
  const Box left = patrol_end(-1);
  const Box right = patrol_end(1);
  Mover walker = start_mover(left, object.speed_px_per_s, usual_walker_px_per_s);
  add_stop(walker, right);
  walker.head_start_px = std::clamp(box.x, left.x, right.x) - left.x;
  return walker;
}

void add_object(CompiledLevel& compiled_level, const LevelObject& object) {
  const Level& level = *compiled_level.level;
  const Box box = object_box(object);
  const auto add_trigger = [&](auto& list, const auto& item, const Box& area) {
    compiled_level.triggers.push_back({object.kind, static_cast<int>(list.size()), area});
    list.push_back(item);
  };
  switch (object.kind) {
    case ObjectKind::spawn: compiled_level.spawns.push_back(standing_place(level, box).value_or(box)); break;
    case ObjectKind::checkpoint: add_trigger(compiled_level.checkpoints, box, box); break;
    case ObjectKind::finish: add_trigger(compiled_level.finishes, box, box); break;
    case ObjectKind::coin: add_trigger(compiled_level.coins, box, box); break;
    case ObjectKind::platform: compiled_level.platforms.push_back(make_platform(object)); break;
    case ObjectKind::walker: {
      const Mover walker = make_walker(level, object);
      add_trigger(compiled_level.walkers, walker, walker.range);
      break;
    }
    case ObjectKind::ball:
    case ObjectKind::crate:
      compiled_level.props.push_back({object.kind, clear_of_walls(level, box).value_or(box)});
  }
}

template <class Item>
BoxGrid grid_of(const std::vector<Item>& items, Box Item::*box) {
  std::vector<Box> boxes;
  boxes.reserve(items.size());
  for (const Item& item : items) boxes.push_back(item.*box);
  return BoxGrid(boxes);
}

}  // namespace

Box Mover::box_at(int clock_ticks) const {
  const int length_px = stops.back().distance_px;
  if (length_px == 0) return stops.front().box;
  const int px = length_px - std::abs(trip_px(*this, clock_ticks) - length_px);
  const auto to = std::ranges::lower_bound(stops.begin() + 1, stops.end(), px, {}, &Stop::distance_px);
  const Stop& from = *(to - 1);
  const auto share = [&](int span_px) {
    return span_px * (px - from.distance_px) / (to->distance_px - from.distance_px);
  };
  return from.box.moved({share(to->box.x - from.box.x), share(to->box.y - from.box.y)});
}

bool Mover::returning_at(int clock_ticks) const {
  return trip_px(*this, clock_ticks) >= stops.back().distance_px;
}

std::shared_ptr<const CompiledLevel> compile_level(std::shared_ptr<const Level> level, const Config& config) {
  // A race makes a world for each of up to 128 seats, and the index of a large level is worth sharing.
  thread_local std::weak_ptr<const CompiledLevel> latest;
  if (auto known = latest.lock(); known && known->level == level && known->config == config) return known;

  auto compiled_level = std::make_shared<CompiledLevel>();
  compiled_level->level = std::move(level);
  compiled_level->config = config;
  compiled_level->tuning = config.classic ? classic_tuning : modern_tuning;
  for (const LevelObject& object : compiled_level->level->objects) add_object(*compiled_level, object);
  compiled_level->trigger_grid = grid_of(compiled_level->triggers, &Trigger::box);
  compiled_level->platform_grid = grid_of(compiled_level->platforms, &Mover::range);
  latest = compiled_level;
  return compiled_level;
}

}  // namespace stackrun::platformer
