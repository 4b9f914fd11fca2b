// The runner's sprites: a small character in a hood of its player's colour.
#pragma once

#include "client/views/theme.hpp"

namespace stackrun::views {

enum class Pose { stand, blink, rise, fall, slide, dash, cheer, run };
/// Poses from `Pose::run` on are the frames of a stride.
inline constexpr int run_frames = 8;

struct RunnerSprite {
  Vec2 feet;  ///< In level pixels, which are the canvas's units.
  Pose pose = Pose::stand;
  bool faces_left = false;
  float stretch = 0;  ///< Taller and thinner above 0, squashed below.
  Color color;
  float opacity = 1;
};

/// Asks for every pose at the canvas's scale.
void preload_runner_sprites(Canvas& canvas);
void draw_runner_sprite(Canvas& canvas, const RunnerSprite& sprite);
/// All in its colour.
void draw_afterimage(Canvas& canvas, const RunnerSprite& sprite);

}  // namespace stackrun::views
