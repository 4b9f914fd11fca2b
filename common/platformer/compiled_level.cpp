#include "common/platformer/compiled_level.hpp"

#include "common/platformer/safe_places.hpp"
#include "common/platformer/tiles.hpp"

namespace stackrun::platformer {
namespace {

constexpr int default_platform_px_per_s = 40;
constexpr int default_walker_px_per_s = 30;

/// How far a mover is into its round trip.
int trip_px(const Mover& mover, int clock_ticks) {
  const std::int64_t travelled = std::int64_t{clock_ticks} * mover.speed_px_per_s / ticks_per_second;
  return static_cast<int>((travelled + mover.start_offset_px) %
                          std::max(2 * mover.stops.back().distance_px, 1));
}

/// The stop that ends the stretch of path on which the place `px` along it lies.
auto stop_after(const Mover& mover, int px) {
  return std::ranges::lower_bound(mover.stops.begin() + 1, mover.stops.end(), px, {},
                                  &Mover::Stop::distance_px);
}

Mover start_mover(const Box& box, int speed_px_per_s, int default_px_per_s) {
  return {.stops = {{box, 0}},
          .speed_px_per_s = speed_px_per_s > 0 ? speed_px_per_s : default_px_per_s,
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
  Mover platform = start_mover(box, object.speed_px_per_s, default_platform_px_per_s);
  for (const Point offset : object.path) add_stop(platform, box.moved(offset));
  return platform;
}

/// A walker drops to the floor below it, and turns at walls, spikes and ledges.
Mover make_walker(const Level& level, const LevelObject& object) {
  Box box = object_box(object);
  const int column = tile_of(box.centre().x);
  int row = tile_of(box.centre().y);
  while (row < level.height && !is_floor(level.tile_at(column, row + 1))) ++row;
  if (row >= level.height) return start_mover(box, object.speed_px_per_s, default_walker_px_per_s);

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
  Mover walker = start_mover(left, object.speed_px_per_s, default_walker_px_per_s);
  add_stop(walker, right);
  walker.start_offset_px = std::clamp(box.x, left.x, right.x) - left.x;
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

void add_respawn_places(CompiledLevel& compiled_level) {
  const bool safely = behaviour_of(compiled_level.config.version).respawns_safely;
  for (const Box& spawn : compiled_level.spawns) {
    compiled_level.respawn_places.push_back(safely ? safe_respawn_place(compiled_level, spawn)
                                                   : RespawnPlace{spawn});
  }
  for (const Box& checkpoint : compiled_level.checkpoints) {
    std::optional<Box> place = standing_place(*compiled_level.level, checkpoint);
    if (safely && place && !is_safe_place(compiled_level, *place)) {
      place.reset();
      compiled_level.has_unsafe_checkpoint = true;
    }
    compiled_level.checkpoint_places.push_back(place);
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
  const auto to = stop_after(*this, px);
  const Stop& from = *(to - 1);
  const auto share = [&](int span_px) {
    return span_px * (px - from.distance_px) / (to->distance_px - from.distance_px);
  };
  return from.box.moved({share(to->box.x - from.box.x), share(to->box.y - from.box.y)});
}

FixedVector Mover::speed_at(int clock_ticks) const {
  const int length_px = stops.back().distance_px;
  if (length_px == 0) return {};
  const int before_px = trip_px(*this, std::max(clock_ticks - 1, 0));
  const bool returning = before_px >= length_px;
  const auto to = stop_after(*this, returning ? 2 * length_px - before_px : before_px + 1);
  const Stop& from = *(to - 1);
  const Fixed speed = Fixed::per_second(returning ? -speed_px_per_s : speed_px_per_s);
  const auto share = [&](int span_px) { return speed * span_px / (to->distance_px - from.distance_px); };
  return {share(to->box.x - from.box.x), share(to->box.y - from.box.y)};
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
  const Behaviour& behaviour = behaviour_of(config.version);
  compiled_level->tuning = config.classic ? behaviour.classic : behaviour.modern;
  for (const LevelObject& object : compiled_level->level->objects) add_object(*compiled_level, object);
  compiled_level->trigger_grid = grid_of(compiled_level->triggers, &Trigger::box);
  compiled_level->platform_grid = grid_of(compiled_level->platforms, &Mover::range);
  add_respawn_places(*compiled_level);
  latest = compiled_level;
  return compiled_level;
}

}  // namespace stackrun::platformer
