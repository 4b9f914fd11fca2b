// Lays a map's tile layers over one another to make the level's one grid.
#pragma once

#include <cstdint>

#include "common/levels/documents.hpp"
#include "common/levels/layers.hpp"
#include "common/levels/load.hpp"
#include "common/levels/tilesets.hpp"
#include "common/platformer/level.hpp"

namespace stackrun::levels {

/// Gives `level` its size and tiles, and returns how many cells of the map hold a tile. An infinite map
/// is cut to its chunks and to the objects already in `level`, which move with the new origin.
std::int64_t read_terrain(DocumentSet& documents, Element map, const MapCounts& declared,
                          const Tilesets& tilesets, const MapLayout& layout, platformer::Level& level);

}  // namespace stackrun::levels
