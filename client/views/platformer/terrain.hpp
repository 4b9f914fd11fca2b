// Draws a level's tiles, each joined to its neighbours. Only those in view cost anything.
#pragma once

#include "client/views/level_themes.hpp"
#include "common/platformer/world.hpp"

namespace stackrun::views {

struct TerrainFrame {
  const platformer::World& world;
  const LevelTheme& theme;  ///< One of `level_themes`.
  Rect view;                ///< In level pixels, which are the canvas's units.
  std::span<const Point> fired_springs;
};

/// Asks for every tile that the theme can need at the canvas's scale, so that none is painted during play.
void preload_terrain(Canvas& canvas, const LevelTheme& theme);
void draw_terrain(Canvas& canvas, const TerrainFrame& frame);

}  // namespace stackrun::views
