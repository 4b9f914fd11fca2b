#include "common/levels/layers.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace stackrun::levels {
namespace {

void collect(const Layer& group, int depth, MapLayout& layout) {
  if (depth > max_group_depth)
    group.element.fail(fmt::format("groups nest more than {} deep", max_group_depth));
  for (Element child = group.element.first_child(); child; child = child.next_sibling()) {
    const std::string_view tag = child.tag();
    if (tag != "layer" && tag != "objectgroup" && tag != "group") continue;
    const MapPoint offset{child.number("offsetx", 0), child.number("offsety", 0)};
    Layer layer{child, group.offset + offset, group.default_tile};
    const Role role = role_of(child.class_name());
    if (const auto* tile = std::get_if<platformer::Tile>(&role)) layer.default_tile = *tile;

    if (tag == "group") {
      collect(layer, depth + 1, layout);
    } else {
      (tag == "layer" ? layout.tile_layers : layout.object_layers).push_back(layer);
    }
  }
}

/// Rounds halves the same way on both sides of zero, so that moving a whole map changes nothing in it.
int to_px(double tiles) {
  constexpr double max_px = 1 << 28;
  return static_cast<int>(std::clamp(std::floor(tiles * platformer::tile_px + 0.5), -max_px, max_px));
}

}  // namespace

Point MapLayout::to_level_px(MapPoint point) const {
  return {to_px(point.x / tile_size.x), to_px(point.y / tile_size.y)};
}

MapLayout read_layout(Element map) {
  constexpr int max_tile_px = 65536;
  MapLayout layout;
  layout.tile_size = {static_cast<double>(map.integer("tilewidth", 1, max_tile_px)),
                      static_cast<double>(map.integer("tileheight", 1, max_tile_px))};
  collect({map}, 0, layout);
  return layout;
}

}  // namespace stackrun::levels
