#include "common/levels/terrain.hpp"

#include <cmath>

#include <fmt/format.h>

#include "common/levels/cells.hpp"
#include "common/levels/objects.hpp"
#include "common/platformer/body.hpp"

namespace stackrun::levels {
namespace {

using platformer::hull;
using platformer::Level;
using platformer::max_level_tiles;
using platformer::Tile;
using platformer::tile_px;

/// A rectangle of cells: a whole layer, or one chunk of an infinite one.
struct CellBlock {
  const Layer* layer;
  Element data;
  Element holder;
  Box tiles;
};

int floor_tiles(int px) { return static_cast<int>(std::floor(static_cast<double>(px) / tile_px)); }

/// A layer moves by whole tiles, since the level has one grid.
Point shift_of(DocumentSet& documents, const MapLayout& layout, const Layer& layer) {
  const Point px = layout.to_level_px(layer.offset);
  if (px.x % tile_px != 0 || px.y % tile_px != 0) {
    documents.warn(layer.element, "a tile layer's offset is rounded to whole tiles");
  }
  return {floor_tiles(px.x + tile_px / 2), floor_tiles(px.y + tile_px / 2)};
}

Box block_area(Point corner, Element element, const MapCounts& fallback) {
  const auto side = [&](const char* attribute, int default_tiles) {
    return static_cast<int>(element.integer(attribute, 0, max_level_tiles, default_tiles));
  };
  return {corner.x, corner.y, side("width", fallback.width), side("height", fallback.height)};
}

/// Lists the blocks without decoding any, so that a map that is too large is refused at once.
std::vector<CellBlock> list_blocks(DocumentSet& documents, const MapCounts& declared,
                                   const MapLayout& layout) {
  constexpr auto max_offset = static_cast<std::int64_t>(max_coordinate);
  std::vector<CellBlock> blocks;
  std::int64_t cells = 0;
  const auto add = [&](const CellBlock& block) {
    cells += block.tiles.width * block.tiles.height;
    if (cells > max_map_cells) {
      block.holder.fail(fmt::format("the layers have more than {} cells in all", max_map_cells));
    }
    blocks.push_back(block);
  };
  for (const Layer& layer : layout.tile_layers) {
    const Point shift = shift_of(documents, layout, layer);
    const Element data = layer.element.child("data");
    if (!data) layer.element.fail("the layer has no data");
    const bool empty_and_infinite = declared.infinite && !data.first_child();
    if (!empty_and_infinite && !data.child("chunk")) {
      add({&layer, data, data, block_area(shift, layer.element, declared)});
    }
    for (const Element chunk : data.children("chunk")) {
      const Point corner{static_cast<int>(chunk.integer("x", -max_offset, max_offset)),
                         static_cast<int>(chunk.integer("y", -max_offset, max_offset))};
      add({&layer, data, chunk, block_area(shift + corner, chunk, declared)});
    }
  }
  return blocks;
}

Box tiles_under(const Box& px) {
  const auto tile_at = [](int x, int y) { return Box{floor_tiles(x), floor_tiles(y), 1, 1}; };
  return hull(tile_at(px.x, px.y), tile_at(px.right() - 1, px.bottom() - 1));
}

Box extent_of(const std::vector<CellBlock>& blocks, const Level& level) {
  std::optional<Box> extent;
  const auto include = [&](const Box& tiles) { extent = hull(extent.value_or(tiles), tiles); };
  for (const CellBlock& block : blocks) include(block.tiles);
  for (const platformer::LevelObject& object : level.objects) {
    include(tiles_under(object.box));
    for (const Point offset : object.path) include(tiles_under(object.box.moved(offset)));
  }
  return extent.value_or(Box{0, 0, 1, 1});
}

class TileWriter {
 public:
  TileWriter(DocumentSet& documents, const Tilesets& tilesets, Level& level)
      : documents_(documents), tilesets_(tilesets), level_(level) {}

  /// Returns how many of the block's cells hold a tile. `area` is where it lies in the level.
  std::int64_t write(const CellBlock& block, const Box& area) {
    const auto cells =
        read_cells(block.data, block.holder, static_cast<std::size_t>(area.width) * area.height);
    std::int64_t filled = 0;
    auto cell = cells.begin();
    for (int row = area.y; row < area.bottom(); ++row) {
      for (int column = area.x; column < area.right(); ++column) {
        const std::uint32_t id = without_flags(*cell++);
        if (id == 0) continue;
        ++filled;
        if (Box{0, 0, level_.width, level_.height}.contains({column, row})) {
          put(content_of(id, *block.layer), column, row, block.holder);
        }
      }
    }
    return filled;
  }

 private:
  using CellContent = std::variant<Tile, platformer::ObjectKind>;

  void put(CellContent content, int column, int row, Element source) {
    if (const auto* kind = std::get_if<platformer::ObjectKind>(&content)) {
      add_object(level_, {*kind, {column * tile_px, row * tile_px, tile_px, tile_px}}, source);
      return;
    }
    Tile& tile = level_.tiles[row * level_.width + column];
    // Decor never replaces a tile of a lower layer.
    if (std::get<Tile>(content) != Tile::decor || tile == Tile::empty) tile = std::get<Tile>(content);
  }

  CellContent content_of(std::uint32_t id, const Layer& layer) {
    const auto [content, is_new] = contents_.try_emplace(tilesets_.find(id));
    if (is_new) content->second = classify(content->first, layer);
    return content->second.value_or(layer.default_tile);
  }

  /// Nothing for a tile with no class, whose role depends on its layer.
  std::optional<CellContent> classify(const TileInfo* info, const Layer& layer) {
    if (!info) {
      documents_.warn(layer.element, "some tiles belong to no tileset, and count as having no class");
    } else if (const auto* unknown = std::get_if<UnknownClass>(&info->role)) {
      documents_.warn(info->definition, unknown->message() + "; such tiles count as having no class");
    } else if (const auto* tile = std::get_if<Tile>(&info->role)) {
      return *tile;
    } else if (const auto* kind = std::get_if<platformer::ObjectKind>(&info->role)) {
      return *kind;
    }
    return {};
  }

  DocumentSet& documents_;
  const Tilesets& tilesets_;
  Level& level_;
  std::map<const TileInfo*, std::optional<CellContent>> contents_;
};

}  // namespace

std::int64_t read_terrain(DocumentSet& documents, Element map, const MapCounts& declared,
                          const Tilesets& tilesets, const MapLayout& layout, Level& level) {
  const auto refuse_if_large = [&](const Box& tiles) {
    if (tiles.width > max_level_tiles || tiles.height > max_level_tiles) {
      map.fail(fmt::format("the map is {0} x {1} tiles, and the limit is {2} x {2}", tiles.width,
                           tiles.height, max_level_tiles));
    }
    return tiles;
  };
  Box extent = declared.infinite ? Box{} : refuse_if_large({0, 0, declared.width, declared.height});
  const std::vector<CellBlock> blocks = list_blocks(documents, declared, layout);
  if (declared.infinite) extent = refuse_if_large(extent_of(blocks, level));

  level.width = extent.width;
  level.height = extent.height;
  level.tiles.assign(static_cast<std::size_t>(extent.width) * extent.height, Tile::empty);
  for (platformer::LevelObject& object : level.objects) {
    object.box = object.box.moved({-extent.x * tile_px, -extent.y * tile_px});
  }
  TileWriter writer(documents, tilesets, level);
  std::int64_t filled = 0;
  for (const CellBlock& block : blocks)
    filled += writer.write(block, block.tiles.moved({-extent.x, -extent.y}));
  return filled;
}

}  // namespace stackrun::levels
