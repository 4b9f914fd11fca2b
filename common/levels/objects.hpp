// Turns the objects on a map's layers into the game's, through their templates and tiles.
#pragma once

#include <vector>

#include "common/levels/documents.hpp"
#include "common/levels/layers.hpp"
#include "common/levels/tilesets.hpp"
#include "common/platformer/level.hpp"

namespace stackrun::levels {

/// Appends to `level.objects`, in the game's pixels from the map's origin. Returns how many objects the
/// map has, including those that the game ignores.
int read_objects(DocumentSet& documents, TilesetCache& cache, const Tilesets& tilesets,
                 const MapLayout& layout, platformer::Level& level);

/// Appends `object`, or fails at `source` if the level is full.
void add_object(platformer::Level& level, platformer::LevelObject object, Element source);

}  // namespace stackrun::levels
