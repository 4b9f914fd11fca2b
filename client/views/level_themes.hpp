// The themes that a level can name: the colours of its sky, background and ground.
#pragma once

#include <span>
#include <string_view>

#include "client/views/theme.hpp"

namespace stackrun::views {

enum class Skyline { hills, peaks, cave, mesas, towers };

struct LevelTheme {
  std::string_view name;
  Skyline skyline = Skyline::hills;
  Color sky;
  Color horizon;
  Color distance;  ///< The nearest layer of the skyline. Further ones fade into the horizon.
  Color light;     ///< The sun or moon, clouds, windows and crystals.
  float stars = 0;
  Color weather_color;  ///< Pollen, snow or sparks.
  Vec2 wind;            ///< What carries them, in window heights a second.
  Color rock;
  Color depth;  ///< The inside of the ground.
  Color cap;    ///< Grass, snow or plating on top of it.
};

std::span<const LevelTheme> level_themes();
/// An unknown name gives the first theme.
const LevelTheme& theme_named(std::string_view name);
/// Behind menus and Tetris.
const LevelTheme& night_theme();

}  // namespace stackrun::views
