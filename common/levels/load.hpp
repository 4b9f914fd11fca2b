// Reads one Tiled map, with its tilesets and templates, as a level.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "common/levels/map_error.hpp"
#include "common/platformer/level.hpp"

namespace stackrun::levels {

/// Counts of everything in the map, including what the game ignores.
struct MapCounts {
  bool infinite = false;
  int width = 0;  ///< In tiles, as the file declares it, even if the map is infinite.
  int height = 0;
  int tile_width = 0;
  int tile_height = 0;
  int tile_layers = 0;
  std::int64_t nonempty_cells = 0;
  int objects = 0;

  bool operator==(const MapCounts&) const = default;
};

struct LoadedMap {
  platformer::Level level;
  std::vector<std::string> modes;     ///< The names of the modes that it is for.
  std::vector<std::string> problems;  ///< What keeps it from being played. They do not name the file.
  std::vector<std::string> warnings;  ///< Each names its file and place.
  MapCounts counts;
};

/// Gives the bytes of a file. Throws MapError if it cannot, or if there are more than `max_bytes`.
using FileReader = std::function<std::string(const std::filesystem::path& file, std::size_t max_bytes)>;

/// The FileReader for disks. It opens only regular files, because a pipe or a device may never end.
std::string read_from_disk(const std::filesystem::path& file, std::size_t max_bytes);

/// Throws MapError for a map that is broken, too large or not orthogonal.
LoadedMap load_map(const std::filesystem::path& file, const FileReader& reader = read_from_disk);

}  // namespace stackrun::levels
