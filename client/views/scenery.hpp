// What lies behind a level or a menu: the sky, parallax layers, and weather.
#pragma once

#include "client/views/level_themes.hpp"

namespace stackrun::views {

struct SceneryViewport {
  Rect area;
  Vec2 scroll;  ///< How far the camera has moved, in heights of the area.
  float time_s = 0;
  bool behind_level = true;  ///< Then there is a sun, and the skyline stands higher, to clear the ground.
};

void draw_scenery(Canvas& canvas, const LevelTheme& theme, const SceneryViewport& viewport);
/// Particles that drift in front of everything.
void draw_weather(Canvas& canvas, const LevelTheme& theme, const SceneryViewport& viewport);

}  // namespace stackrun::views
