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
struct Block {
  const Layer* layer;
  Element data;
  Element holder;
  Box tiles;
};

int floor_tiles(int px) { return static_cast<int>(std::floor(static_cast<double>(px) / tile_px)); }

/// A layer moves by whole tiles, since the level has one grid.
Point shift_of(Documents& documents, const MapLayout& layout, const Layer& layer) {
  const Point px = layout.to_level_px(layer.offset);
  if (px.x % tile_px != 0 || px.y % tile_px != 0) {
    documents.warn(layer.element, "a tile layer's offset is rounded to whole tiles");
  }
  return {floor_tiles(px.x + tile_px / 2), floor_tiles(px.y + tile_px / 2)};
}

Box sized(Point corner, Element element, const MapCounts& usual) {
  const auto side = [&](const char* attribute, int usual_tiles) {
    return static_cast<int>(element.integer(attribute, 0, max_level_tiles, usual_tiles));
  };
  return {corner.x, corner.y, side("width", usual.width), side("height", usual.height)};
}

/// Lists the blocks without decoding any, so that a map that is too large is refused at once.
std::vector<Block> list_blocks(Documents& documents, const MapCounts& declared, const MapLayout& layout) {
  constexpr auto far = static_cast<std::int64_t>(max_coordinate);
  std::vector<Block> blocks;
  std::int64_t cells = 0;
  const auto add = [&](const Block& block) {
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
      add({&layer, data, data, sized(shift, layer.element, declared)});
    }
    for (const Element chunk : data.children("chunk")) {
      const Point corner{static_cast<int>(chunk.integer("x", -far, far)),
                         static_cast<int>(chunk.integer("y", -far, far))};
      add({&layer, data, chunk, sized(shift + corner, chunk, declared)});
    }
  }
  return blocks;
}

Box tiles_under(const Box& px) {
  const auto tile_at = [](int x, int y) { return Box{floor_tiles(x), floor_tiles(y), 1, 1}; };
  return hull(tile_at(px.x, px.y), tile_at(px.right() - 1, px.bottom() - 1));
}

Box extent_of(const std::vector<Block>& blocks, const Level& level) {
  std::optional<Box> extent;
  const auto include = [&](const Box& tiles) { extent = hull(extent.value_or(tiles), tiles); };
  for (const Block& block : blocks) include(block.tiles);
  for (const platformer::LevelObject& object : level.objects) {
    include(tiles_under(object.box));
    for (const Point offset : object.path) include(tiles_under(object.box.moved(offset)));
  }
  return extent.value_or(Box{0, 0, 1, 1});
}

class Painter {
 public:
  Painter(Documents& documents, const Tilesets& tilesets, Level& level)
      : documents_(documents), tilesets_(tilesets), level_(level) {}

  /// Returns how many of the block's cells hold a tile. `area` is where it lies in the level.
  std::int64_t paint(const Block& block, const Box& area) {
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
          put(brush_for(id, *block.layer), column, row, block.holder);
        }
      }
    }
    return filled;
  }

 private:
  using Brush = std::variant<Tile, platformer::ObjectKind>;

  void put(Brush brush, int column, int row, Element source) {
    if (const auto* kind = std::get_if<platformer::ObjectKind>(&brush)) {
      add_object(level_, {*kind, {column * tile_px, row * tile_px, tile_px, tile_px}}, source);
      return;
    }
    Tile& tile = level_.tiles[row * level_.width + column];
    // A plant in front of the ground leaves the ground there.
    if (std::get<Tile>(brush) != Tile::decor || tile == Tile::empty) tile = std::get<Tile>(brush);
  }

  Brush brush_for(std::uint32_t id, const Layer& layer) {
    const auto [brush, is_new] = brushes_.try_emplace(tilesets_.find(id));
    if (is_new) brush->second = choose_brush(brush->first, layer);
    return brush->second.value_or(layer.usual_tile);
  }

  /// Nothing for a tile with no class, whose role depends on its layer.
  std::optional<Brush> choose_brush(const TileInfo* info, const Layer& layer) {
    if (!info) {
      documents_.warn(layer.element, "some tiles belong to no tileset, and count as having no class");
    } else if (const auto* unknown = std::get_if<UnknownClass>(&info->role)) {
      documents_.warn(info->definition, unknown->complaint() + "; such tiles count as having no class");
    } else if (const auto* tile = std::get_if<Tile>(&info->role)) {
      return *tile;
    } else if (const auto* kind = std::get_if<platformer::ObjectKind>(&info->role)) {
      return *kind;
    }
    return {};
  }

  Documents& documents_;
  const Tilesets& tilesets_;
  Level& level_;
  std::map<const TileInfo*, std::optional<Brush>> brushes_;
};

}  // namespace

std::int64_t read_terrain(Documents& documents, Element map, const MapCounts& declared,
                          const Tilesets& tilesets, const MapLayout& layout, Level& level) {
  const auto refuse_if_large = [&](const Box& tiles) {
    if (tiles.width > max_level_tiles || tiles.height > max_level_tiles) {
      map.fail(fmt::format("the map is {0} x {1} tiles, and the limit is {2} x {2}", tiles.width,
                           tiles.height, max_level_tiles));
    }
    return tiles;
  };
  Box extent = declared.infinite ? Box{} : refuse_if_large({0, 0, declared.width, declared.height});
  const std::vector<Block> blocks = list_blocks(documents, declared, layout);
  if (declared.infinite) extent = refuse_if_large(extent_of(blocks, level));

  level.width = extent.width;
  level.height = extent.height;
  level.tiles.assign(static_cast<std::size_t>(extent.width) * extent.height, Tile::empty);
  for (platformer::LevelObject& object : level.objects) {
    object.box = object.box.moved({-extent.x * tile_px, -extent.y * tile_px});
  }
  Painter painter(documents, tilesets, level);
  std::int64_t filled = 0;
  for (const Block& block : blocks) filled += painter.paint(block, block.tiles.moved({-extent.x, -extent.y}));
  return filled;
}

}  // namespace stackrun::levels
