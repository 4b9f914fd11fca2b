// The size limits of one map. docs/levels.md states the same figures.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/platformer/level.hpp"

namespace stackrun::levels {

inline constexpr std::int64_t max_layer_cells =
    std::int64_t{platformer::max_level_tiles} * platformer::max_level_tiles;
inline constexpr std::int64_t max_map_cells = 8 * max_layer_cells;

/// For a map together with its tilesets and templates.
inline constexpr std::size_t max_map_bytes = std::size_t{128} << 20;
inline constexpr std::size_t max_map_files = 256;
/// Tags and attributes, or JSON values outside layer data. One full layer with a tag per cell fits.
inline constexpr std::int64_t max_map_nodes = 9'000'000;

inline constexpr int max_group_depth = 32;
inline constexpr std::size_t max_json_depth = 128;
/// Of any number in map pixels or tiles, so that sums of them fit an int.
inline constexpr double max_coordinate = 1e7;
inline constexpr std::size_t max_warnings = 32;

}  // namespace stackrun::levels
