// Finds what a tile id stands for among the tilesets of a map or a template.
#pragma once

#include <cstdint>
#include <map>

#include "common/levels/classes.hpp"
#include "common/levels/documents.hpp"

namespace stackrun::levels {

/// A position or a size in the map's own pixels.
struct MapPoint {
  double x = 0;
  double y = 0;

  friend MapPoint operator+(MapPoint a, MapPoint b) { return {a.x + b.x, a.y + b.y}; }
  friend MapPoint operator-(MapPoint a, MapPoint b) { return {a.x - b.x, a.y - b.y}; }
};

/// The top four bits of an id flip or turn the picture, which changes nothing in play.
constexpr std::uint32_t without_flags(std::uint32_t gid) { return gid & 0x0FFF'FFFFU; }

struct TileInfo {
  Element definition;  ///< Absent if the tileset says nothing about this tile.
  Role role;
  MapPoint size;    ///< Of an object of this tile that gives none.
  MapPoint anchor;  ///< Where such an object's position lies in it, from (0, 0) top left to (1, 1).
};

struct Tileset {
  TileInfo default_info;
  std::map<std::uint32_t, TileInfo> tiles;
};

/// Reads each tileset once, however many templates name it.
using TilesetCache = std::map<Element, Tileset>;

class Tilesets {
 public:
  /// Reads the tilesets that `owner`, a map or a template, holds or names.
  Tilesets(DocumentSet& documents, TilesetCache& cache, Element owner);

  /// Null if no tileset owns `gid`.
  const TileInfo* find(std::uint32_t gid) const;

 private:
  std::map<std::uint32_t, const Tileset*> by_first_gid_;
};

}  // namespace stackrun::levels
