// Draws what stands and moves in a level: flags, coins, platforms, walkers, balls and crates.
#pragma once

#include "client/views/platformer/terrain.hpp"
#include "common/session/scene.hpp"

namespace stackrun::views {

/// A platformer world between two ticks.
struct InterpolatedWorld {
  explicit InterpolatedWorld(const session::ShownWorld& shown);

  Vec2 runner_feet(int player) const;
  Rect prop_box(int index) const;
  Rect platform_box(int index) const;
  Rect walker_box(int index) const;

  const platformer::World& before;
  const platformer::World& world;
  float blend;
  std::span<const session::Offset> offsets;

 private:
  Rect between(const Box& from, const Box& to, std::size_t offset_index) const;
};

/// The canvas's units are level pixels. Checkpoints are lit for `player`.
void draw_flags_and_coins(Canvas& canvas, const InterpolatedWorld& interpolated, const Rect& view, int player,
                          float time_s);
void draw_movers(Canvas& canvas, const InterpolatedWorld& interpolated, const Rect& view);
void draw_props(Canvas& canvas, const InterpolatedWorld& interpolated, const Rect& view);
/// Asks for the sprites of all its props, in view or not.
void preload_props(Canvas& canvas, const platformer::CompiledLevel& compiled_level);

}  // namespace stackrun::views
