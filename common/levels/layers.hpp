// A map's layers as one flat list, with what their groups pass down to them.
#pragma once

#include <vector>

#include "common/levels/documents.hpp"
#include "common/levels/tilesets.hpp"
#include "common/platformer/level.hpp"

namespace stackrun::levels {

struct Layer {
  Element element;
  MapPoint offset;
  platformer::Tile default_tile = platformer::Tile::solid;  ///< The role of its tiles that have no class.
};

/// What the readers of tiles and of objects both need to know. Layers run from back to front.
struct MapLayout {
  MapPoint tile_size;
  std::vector<Layer> tile_layers;
  std::vector<Layer> object_layers;

  /// From the map's pixels to the game's.
  Point to_level_px(MapPoint point) const;
};

MapLayout read_layout(Element map);

}  // namespace stackrun::levels
