// What lies behind a level or a menu: the sky, layers of distance, and weather.
#pragma once

#include "client/views/looks.hpp"

namespace stackrun::views {

struct Vantage {
  Rect area;
  Vec2 scroll;  ///< How far the camera has moved, in heights of the area.
  float time_s = 0;
  bool behind_level = true;  ///< Then there is a sun, and the skyline stands higher, to clear the ground.
};

void draw_scenery(Canvas& canvas, const Look& look, const Vantage& vantage);
/// Motes that drift in front of everything.
void draw_weather(Canvas& canvas, const Look& look, const Vantage& vantage);

}  // namespace stackrun::views
