// The immutable map that every world of a match shares.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/core/geometry.hpp"

namespace stackrun::platformer {

inline constexpr int tile_px = 8;
inline constexpr int max_level_tiles = 2048;  ///< On each side.
inline constexpr int max_level_objects = 4096;
inline constexpr int max_path_points = 256;
inline constexpr int max_mover_px_per_s = 480;
inline constexpr int max_level_text_bytes = 512;  ///< Each of the name, title, hint and theme.

enum class Tile : std::uint8_t { empty, solid, one_way, spikes, ice, spring, crumble, decor, last = decor };

enum class ObjectKind : std::uint8_t {
  spawn,
  checkpoint,
  finish,
  coin,
  platform,
  walker,
  ball,
  crate,
  last = crate,
};

struct LevelObject {
  ObjectKind kind = ObjectKind::spawn;
  Box box;                  ///< In level pixels. A point has no size, and gets its kind's default.
  std::vector<Point> path;  ///< A platform visits these offsets from `box` and comes back the same way.
  int speed_px_per_s = 0;   ///< Of a platform or a walker; 0 gives the default.

  bool operator==(const LevelObject&) const = default;
};

struct Level {
  std::string name;   ///< The file's name without its ending. Rooms choose a level by it.
  std::string title;  ///< What players see.
  std::string hint;   ///< One sentence shown at the start; may be empty.
  std::string theme;  ///< The name of a look. Views have a default for one that they do not know.
  int width = 0;      ///< In tiles.
  int height = 0;
  std::vector<Tile> tiles;  ///< Row by row from the top.
  std::vector<LevelObject> objects;

  bool operator==(const Level&) const = default;

  /// Outside the map there is nothing.
  Tile tile_at(int column, int row) const {
    const bool inside = column >= 0 && column < width && row >= 0 && row < height;
    return inside ? tiles[row * width + column] : Tile::empty;
  }
};

/// What keeps a level from being played, one sentence each. Worlds may rely on a level that has none.
std::vector<std::string> level_problems(const Level& level);

}  // namespace stackrun::platformer
