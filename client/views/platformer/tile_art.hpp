// The sprites that ground is built from. Each paints one tile unless it says otherwise.
#pragma once

#include "client/views/theme.hpp"

namespace stackrun::views {

/// Variants are sets of these: where a tile has no neighbour of its own kind.
namespace open {
inline constexpr int left = 1;
inline constexpr int right = 2;
inline constexpr int top = 4;
inline constexpr int bottom = 8;
/// A corner counts only when both sides that meet there are closed.
inline constexpr int top_left = 16;
inline constexpr int top_right = 32;
inline constexpr int bottom_left = 64;
inline constexpr int bottom_right = 128;
}  // namespace open

/// What is added to a variant, times the index of a level theme, for art that differs between themes.
inline constexpr int variants_per_theme = 256;
inline constexpr int masonry_tiles = 4;
/// The opaque edge of `paint_rim`, as a share of a tile.
inline constexpr float rim_width = 0.14F;

/// A repeating square of `masonry_tiles` a side.
Color paint_masonry(Vec2 at, float pixel, int variant);
/// Goes over masonry: a lit edge at each open side, and darkness further in.
Color paint_rim(Vec2 at, float pixel, int variant);
/// Grass, snow or plating. It is two tiles wide, and centred on the middle of a tile's top edge.
Color paint_cap(Vec2 at, float pixel, int variant);
/// A plant, stone or pipe that stands on the ground; variants 0 to 3, of which 3 is the largest.
Color paint_growth(Vec2 at, float pixel, int variant);
/// Vines, icicles or chains that hang from a ceiling; variants 0 to 3.
Color paint_hanging(Vec2 at, float pixel, int variant);
Color paint_ice(Vec2 at, float pixel, int variant);
Color paint_plank(Vec2 at, float pixel, int variant);
/// The variant is the open side to which they point.
Color paint_spikes(Vec2 at, float pixel, int variant);
Color paint_crumble(Vec2 at, float pixel, int variant);
/// Variant 1 is stretched.
Color paint_spring(Vec2 at, float pixel, int variant);

}  // namespace stackrun::views
