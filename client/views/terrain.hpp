// Draws a level's tiles, each joined to its neighbours. Only those in view cost anything.
#pragma once

#include "client/views/looks.hpp"
#include "common/platformer/world.hpp"

namespace stackrun::views {

struct TerrainShot {
  const platformer::World& world;
  const Look& look;  ///< One of `level_looks`.
  Rect view;         ///< In level pixels, which are the canvas's units.
  std::span<const Point> fired_springs;
};

/// Asks for every tile that the look can need at the canvas's scale, so that none is painted on the run.
void prepare_terrain(Canvas& canvas, const Look& look);
void draw_terrain(Canvas& canvas, const TerrainShot& shot);

}  // namespace stackrun::views
