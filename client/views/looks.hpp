// The looks that a level can ask for by name: its sky, its distance and its ground.
#pragma once

#include <span>
#include <string_view>

#include "client/views/theme.hpp"

namespace stackrun::views {

enum class Skyline { hills, peaks, cave, mesas, towers };

struct Look {
  std::string_view name;
  Skyline skyline = Skyline::hills;
  Color sky;
  Color horizon;
  Color distance;  ///< The nearest layer of the skyline. Further ones fade into the horizon.
  Color light;     ///< The sun or moon, clouds, windows and crystals.
  float stars = 0;
  Color mote;  ///< Pollen, snow or sparks.
  Vec2 wind;   ///< What carries them, in screen heights a second.
  Color rock;
  Color depth;  ///< The inside of the ground.
  Color cap;    ///< Grass, snow or plating on top of it.
};

std::span<const Look> level_looks();
/// The first look stands in for a name that is not known.
const Look& look_named(std::string_view name);
/// Behind menus and Tetris.
const Look& night_look();

}  // namespace stackrun::views
