#include "common/platformer/level.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "common/platformer/tiles.hpp"

namespace stackrun::platformer {
namespace {

using Problems = std::vector<std::string>;
using std::to_string;

constexpr std::size_t max_problems = 20;
constexpr int max_level_px = max_level_tiles * tile_px;
/// Objects and paths may stray this far outside the map.
constexpr int margin_px = 512;

struct Limit {
  std::string_view name;
  int count = 0;
  int size_px = max_level_px;
};

/// By ObjectKind. Props are few because each is simulated on every tick.
constexpr std::array<Limit, static_cast<int>(ObjectKind::last) + 1> limits = {{
    {"spawn", 128},
    {"checkpoint", 64},
    {"finish", 16},
    {"coin", max_level_objects, 64},
    {"platform", 256, 1024},
    {"walker", 256},
    {"ball", 32, max_body_px},
    {"crate", 32, max_body_px},
}};

bool between(int value, int low, int high) { return value >= low && value <= high; }

/// What must hold before tiles or objects can be read at all.
std::string shape_problem(const Level& level) {
  if (!between(level.width, 1, max_level_tiles) || !between(level.height, 1, max_level_tiles)) {
    return "the map is " + to_string(level.width) + " x " + to_string(level.height) +
           " tiles, but each side must be from 1 to " + to_string(max_level_tiles);
  }
  if (std::ssize(level.tiles) != level.width * level.height) {
    return "the map has " + to_string(level.tiles.size()) + " tiles, but its size needs " +
           to_string(level.width * level.height);
  }
  if (std::ranges::max(level.tiles) > Tile::last) return "a tile is of no known kind";
  if (level.objects.size() > max_level_objects) {
    return "there are " + to_string(level.objects.size()) + " objects, but the limit is " +
           to_string(max_level_objects);
  }
  const auto unknown = [](const LevelObject& object) { return object.kind > ObjectKind::last; };
  return std::ranges::any_of(level.objects, unknown) ? "an object is of no known kind" : "";
}

bool near_map(const Level& level, Point origin, Point offset = {}) {
  const Box area = level_box(level).grown(margin_px);
  const auto sane = [](Point at) {
    return between(at.x, -max_distance_px, max_distance_px) &&
           between(at.y, -max_distance_px, max_distance_px);
  };
  return sane(origin) && sane(offset) && area.contains(origin + offset);
}

std::string placement_problem(const Level& level, const LevelObject& object) {
  const bool is_prop = object.kind == ObjectKind::ball || object.kind == ObjectKind::crate;
  if (!is_prop && object.kind != ObjectKind::spawn && object.kind != ObjectKind::checkpoint) return "";
  const Box box = object_box(object);
  if (!box.overlaps(level_box(level))) return "is outside the map";
  return (is_prop ? clear_of_walls(level, box) : standing_place(level, box)) ? "" : "is inside a wall";
}

std::string object_problem(const Level& level, const LevelObject& object) {
  const Point corner = {object.box.x, object.box.y};
  const int size_px = limits[static_cast<int>(object.kind)].size_px;
  if (!near_map(level, corner)) return "is outside the map";
  if (!between(object.box.width, 0, size_px) || !between(object.box.height, 0, size_px)) {
    return "must be from 0 to " + to_string(size_px) + " px on each side";
  }
  if (!between(object.speed_px_per_s, 0, max_mover_px_per_s)) {
    return "must have a speed from 0 to " + to_string(max_mover_px_per_s) + " px/s";
  }
  if (object.path.size() > max_path_points) {
    return "has a path of more than " + to_string(max_path_points) + " points";
  }
  if (!std::ranges::all_of(object.path, [&](Point offset) { return near_map(level, corner, offset); })) {
    return "has a path that leaves the map";
  }
  return placement_problem(level, object);
}

void check_counts(const Level& level, Problems& problems) {
  std::array<int, limits.size()> counts{};
  for (const LevelObject& object : level.objects) ++counts[static_cast<int>(object.kind)];
  if (counts[static_cast<int>(ObjectKind::spawn)] == 0) {
    problems.emplace_back("there is no object of class \"spawn\"");
  }
  for (std::size_t kind = 0; kind < limits.size(); ++kind) {
    if (counts[kind] <= limits[kind].count) continue;
    problems.push_back("there are " + to_string(counts[kind]) + " objects of class \"" +
                       std::string(limits[kind].name) + "\", but the limit is " +
                       to_string(limits[kind].count));
  }
}

}  // namespace

std::vector<std::string> level_problems(const Level& level) {
  if (const std::string problem = shape_problem(level); !problem.empty()) return {problem};
  Problems problems;
  if (std::max({level.name.size(), level.title.size(), level.hint.size(), level.theme.size()}) >
      max_level_text_bytes) {
    problems.push_back("the name, title, hint or theme is longer than " + to_string(max_level_text_bytes) +
                       " bytes");
  }
  check_counts(level, problems);
  for (const LevelObject& object : level.objects) {
    if (problems.size() >= max_problems) break;
    const std::string problem = object_problem(level, object);
    if (problem.empty()) continue;
    problems.push_back("the " + std::string(limits[static_cast<int>(object.kind)].name) + " at column " +
                       to_string(tile_of(object.box.x)) + ", row " + to_string(tile_of(object.box.y)) + " " +
                       problem);
  }
  return problems;
}

}  // namespace stackrun::platformer
