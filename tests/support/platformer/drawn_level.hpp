// Levels drawn in text, for the tests of the platformer, its modes and its bots.
#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "common/platformer/level.hpp"

namespace stackrun::platformer {

using Drawing = std::vector<std::string>;

/// Tiles are `#` solid, `-` one-way, `^` spikes, `~` ice, `*` spring and `%` crumbling. Objects fill their
/// tile: `S` spawn, `K` checkpoint, `F` finish, `$` coin, `w` walker, `o` ball and `C` crate.
inline Level draw_level(const Drawing& rows, std::vector<LevelObject> extras = {}) {
  constexpr std::string_view tile_letters = ".#-^~*%";
  constexpr std::string_view object_letters = "SKF$=woC";
  Level level = {.name = "drawn",
                 .width = static_cast<int>(rows.front().size()),
                 .height = static_cast<int>(rows.size()),
                 .objects = std::move(extras)};
  for (int row = 0; row < level.height; ++row) {
    for (int column = 0; column < level.width; ++column) {
      const char letter = rows[row].at(column);
      const std::size_t tile = tile_letters.find(letter);
      level.tiles.push_back(tile == std::string_view::npos ? Tile::empty : static_cast<Tile>(tile));
      if (const std::size_t kind = object_letters.find(letter); kind != std::string_view::npos) {
        level.objects.push_back(
            {static_cast<ObjectKind>(kind), {column * tile_px, row * tile_px, tile_px, tile_px}});
      }
    }
  }
  return level;
}

/// The drawing, under `rows` rows that repeat its top one.
inline Drawing raised(int rows, Drawing drawing) {
  drawing.insert(drawing.begin(), rows, std::string(drawing.front()));
  return drawing;
}

inline LevelObject platform(Box box, Point travel, int speed_px_per_s) {
  return {ObjectKind::platform, box, {travel}, speed_px_per_s};
}

}  // namespace stackrun::platformer
