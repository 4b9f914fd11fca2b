#include "common/levels/tilesets.hpp"

#include "common/levels/text.hpp"

namespace stackrun::levels {
namespace {

constexpr std::uint32_t max_id = without_flags(~0U);

/// From an alignment such as "topright" or "center". Tiled's default is the bottom left.
MapPoint anchor_of(std::string_view alignment) {
  const std::string name = normalize_name(alignment);
  if (name.empty() || name == "unspecified") return {0, 1};
  const auto fraction = [](bool at_start, bool at_end) { return at_start ? 0 : at_end ? 1 : 0.5; };
  return {fraction(name.ends_with("left"), name.ends_with("right")),
          fraction(name.starts_with("top"), name.starts_with("bottom"))};
}

Tileset read_tileset(Element source) {
  Tileset tileset;
  tileset.default_info.size = {source.number("tilewidth", 0), source.number("tileheight", 0)};
  tileset.default_info.anchor = anchor_of(source.text("objectalignment"));
  for (const Element tile : source.children("tile")) {
    TileInfo& info = tileset.tiles[tile.integer("id", 0, max_id)];
    info = tileset.default_info;
    info.definition = tile;
    info.role = role_of(tile.class_name());
  }
  return tileset;
}

}  // namespace

Tilesets::Tilesets(DocumentSet& documents, TilesetCache& cache, Element owner) {
  for (const Element entry : owner.children("tileset")) {
    const Element source = entry.has("source") ? documents.follow(entry, "source", "tileset") : entry;
    const auto [cached, is_new] = cache.try_emplace(source);
    if (is_new) {
      if (source.has("source")) source.fail("a tileset file may not refer to another tileset");
      cached->second = read_tileset(source);
    }
    by_first_gid_[entry.integer("firstgid", 1, max_id)] = &cached->second;
  }
}

const TileInfo* Tilesets::find(std::uint32_t gid) const {
  const std::uint32_t id = without_flags(gid);
  auto owner = by_first_gid_.upper_bound(id);
  if (owner == by_first_gid_.begin()) return nullptr;
  const auto& [first_gid, tileset] = *--owner;
  const auto tile = tileset->tiles.find(id - first_gid);
  return tile == tileset->tiles.end() ? &tileset->default_info : &tile->second;
}

}  // namespace stackrun::levels
