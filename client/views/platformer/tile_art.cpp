#include "client/views/platformer/tile_art.hpp"

#include "client/views/animation.hpp"
#include "client/views/level_themes.hpp"
#include "client/views/signed_distance.hpp"

namespace stackrun::views {
namespace {

constexpr Color tile_ink = rgb(0x120E20);

const LevelTheme& theme_of(int variant) { return level_themes()[variant / variants_per_theme]; }

/// A tile that runs on past each of its closed sides.
Rect joined_box(int sides, float top = 0, float bottom = 1) {
  const Vec2 low{(sides & open::left) != 0 ? 0 : -2, (sides & open::top) != 0 ? top : -2};
  const Vec2 high{(sides & open::right) != 0 ? 1 : 3, (sides & open::bottom) != 0 ? bottom : 3};
  return {low, high - low};
}

/// How far a point of a tile is from the open air.
float depth_in(Vec2 at, int sides) {
  float depth = -to_box(at, joined_box(sides), 0.24F);
  for (int corner = 0; corner < 4; ++corner) {
    if ((sides & open::top_left << corner) != 0)
      depth = std::min(depth, length(at - Vec2{corner % 2, corner / 2}));
  }
  return depth;
}

struct Stone {
  float inside = 0;  ///< The distance to its edge, in tiles.
  float down = 0;    ///< From its middle.
  float tone = 0;
};

Stone cobble_at(Vec2 at) {
  constexpr int across = 7;
  const Vec2 point = at * across;
  float nearest = 9;
  float second = 9;
  Stone stone;
  for (int i = 0; i < 9; ++i) {
    const int x = static_cast<int>(point.x) + i % 3 - 1;
    const int y = static_cast<int>(point.y) + i / 3 - 1;
    const int id = (x + across) % across + across * ((y + across) % across);
    const Vec2 offset = point - Vec2{x + 0.15 + 0.7 * noise(id, 1), y + 0.15 + 0.7 * noise(id, 2)};
    const float distance = length(offset);
    second = std::min(second, std::max(nearest, distance));
    if (distance < nearest) stone = {0, offset.y, noise(id, 3)};
    nearest = std::min(nearest, distance);
  }
  stone.inside = (second - nearest) * 0.5F * masonry_tiles / across;
  return stone;
}

Stone brick_at(Vec2 at, int rows_per_tile) {
  const auto rows = static_cast<float>(masonry_tiles * rows_per_tile);
  const int row = static_cast<int>(at.y * rows);
  const float along = at.x * masonry_tiles + (rows_per_tile > 1 ? 0.5F * static_cast<float>(row % 2) : 0);
  const float height = 1 / static_cast<float>(rows_per_tile);
  const Vec2 within{fraction(along), fraction(at.y * rows) * height};
  return {-to_box(within, {0, 0, 1, height}, 0.1F), within.y / height - 0.5F,
          noise(static_cast<int>(along) % masonry_tiles, row)};
}

}  // namespace

Color paint_masonry(Vec2 at, float pixel, int variant) {
  const LevelTheme& theme = theme_of(variant);
  const bool plated = theme.skyline == Skyline::towers;
  const Stone stone = plated                            ? brick_at(at, 1)
                      : theme.skyline == Skyline::mesas ? brick_at(at, 2)
                                                        : cobble_at(at);
  ShapeLayers layers{pixel * masonry_tiles, mix(theme.rock, theme.depth, 0.62F)};
  layers.paint(0.028F - stone.inside,
               mix(theme.rock, theme.depth, saturate(0.02F + 0.3F * stone.tone + 0.25F * stone.down)));
  if (plated) {
    const Vec2 folded{std::abs(fraction(at.x * masonry_tiles) - 0.5F),
                      std::abs(fraction(at.y * masonry_tiles) - 0.5F)};
    layers.paint(to_circle(folded, {0.27, 0.27}, 0.05F), theme.rock.lighter(0.25F));
  }
  return layers.color;
}

Color paint_rim(Vec2 at, float pixel, int variant) {
  const LevelTheme& theme = theme_of(variant);
  const float depth = depth_in(at, variant);
  Color color = theme.depth.alpha(0.88F * smooth((depth - 0.3F) / 0.7F));
  color = mix(color, theme.rock.lighter(0.16F), cover(depth - rim_width, pixel));
  color = mix(color, theme.depth.darker(0.3F), cover(depth - 0.055F, pixel));
  return color.alpha(cover(-depth, pixel));
}

Color paint_cap(Vec2 at, float pixel, int variant) {
  const LevelTheme& theme = theme_of(variant);
  const Vec2 point{at.x * 2 - 0.5F, at.y - 0.5F};
  const bool plated = theme.skyline == Skyline::towers;
  const float fringe = theme.skyline == Skyline::peaks
                           ? 0.3F + 0.06F * std::sin(point.x * tau)
                           : 0.2F + 0.13F * std::abs(std::sin(point.x * tau * 1.5F));
  const Rect body =
      joined_box(variant | open::top | open::bottom, 0.03F, plated ? 0.2F : fringe).grown(0.05F);
  const bool neighbours =
      (point.x < 0 && (variant & open::left) == 0) || (point.x > 1 && (variant & open::right) == 0);
  if (neighbours) return {};
  const float radius = plated ? 0.05F : 0.15F;
  ShapeLayers layers{pixel};
  layers.paint(to_box(point, body.moved({0, 0.06}), radius), theme.depth.alpha(0.6F));
  const float edge = to_box(point, body, radius);
  layers.paint(edge, mix(theme.cap.lighter(0.35F), theme.cap.darker(0.25F), saturate(point.y * 3)));
  if (plated)
    layers.paint(std::max(edge + 0.04F, std::abs(fraction(2 * (point.x + point.y)) - 0.5F) / 2 - 0.11F),
                 tile_ink.alpha(0.8F));
  return layers.color;
}

Color paint_growth(Vec2 at, float pixel, int variant) {
  const LevelTheme& theme = theme_of(variant);
  const int kind = variant % variants_per_theme;
  ShapeLayers layers{pixel};
  if (theme.skyline == Skyline::towers) {
    layers.paint(std::abs(to_box(at, {0.15, 0.8 - 0.12 * kind, 0.7, 1}, 0.15F)) - 0.04F,
                 theme.rock.darker(0.25F));
    return layers.color;
  }
  // Nothing pale and pointed grows, because it would be taken for spikes.
  const Vec2 top{0.3 + 0.4 * noise(kind, 5), 0.8 - 0.09 * kind};
  if (theme.skyline == Skyline::peaks) {
    layers.paint(to_circle(at, top + Vec2{0, 0.3}, 0.3F),
                 mix(theme.cap, theme.rock, smooth((at.y - top.y) * 6 - 0.2F)));
    return layers.color;
  }
  if (theme.skyline == Skyline::cave) {
    layers.paint(to_stroke(at, {0.5, 1}, top, 0.045F), theme.rock.lighter(0.4F));
    layers.paint(std::max(to_circle(at, top, 0.19F), at.y - top.y - 0.03F),
                 kind % 2 == 0 ? theme.light : rgb(0xB98CFF));
    return layers.color;
  }
  for (int blade = 0; blade < 3 + kind / 2 * 2; ++blade) {
    const Vec2 root{0.25 + 0.5 * noise(blade, kind), 1.05};
    const Vec2 tip{0.5F + (root.x - 0.5F) * 1.6F,
                   0.85 - (0.1 + 0.3 * noise(blade, kind + 9)) * (1 + kind / 3.0)};
    const float taper = saturate((at.y - tip.y) / 0.4F);
    layers.paint(to_stroke(at, root, tip, 0.012F + 0.05F * taper),
                 theme.cap.darker(0.45F - 0.09F * static_cast<float>(blade)));
    if (kind >= 2 && blade == kind) {
      layers.paint(to_circle(at, tip, 0.1F), kind == 2 ? rgb(0xFFF3F0) : rgb(0xFF9CC0));
      layers.paint(to_circle(at, tip, 0.04F), palette::gold);
    }
  }
  return layers.color;
}

Color paint_hanging(Vec2 at, float pixel, int variant) {
  const LevelTheme& theme = theme_of(variant);
  const bool icy = theme.skyline == Skyline::peaks;
  const bool leafy = !icy && theme.skyline != Skyline::towers;
  const Color color = leafy ? theme.cap.darker(0.35F)
                      : icy ? theme.cap.alpha(0.55F)
                            : theme.rock.darker(0.2F);
  ShapeLayers layers{pixel};
  for (int strand = 0; strand < 3; ++strand) {
    const Vec2 end{0.18 + 0.32 * strand, 0.3 + 0.6 * noise(strand, variant)};
    layers.paint(to_stroke(at, {end.x, -0.1}, end, icy ? 0.06F : 0.025F), color);
    for (int knot = 0; !icy && knot < 4; ++knot) {
      const Vec2 centre = end + Vec2{leafy ? 0.1 * (knot % 2) - 0.05 : 0, -0.2 * knot};
      layers.paint(to_circle(at, centre, 0.07F), color.lighter(0.05F * static_cast<float>(knot % 2)));
    }
  }
  return layers.color;
}

Color paint_ice(Vec2 at, float pixel, int variant) {
  const float depth = depth_in(at, variant);
  ShapeLayers layers{pixel};
  layers.paint(-depth, rgb(0xF0FDFF));
  layers.paint(0.07F - depth, mix(rgb(0x9CEBFF), rgb(0x3C9EE0), saturate(depth)));
  const float slant = fraction(at.x + at.y);
  layers.shade(std::min(std::abs(slant - 0.55F) - 0.08F, std::abs(slant - 0.76F) - 0.025F),
               white.alpha(0.3F));
  return layers.color;
}

Color paint_plank(Vec2 at, float pixel, int variant) {
  const Color wood = rgb(0xD89A5C);
  const float plank = to_box(at, joined_box(variant | open::top | open::bottom, 0, 0.42F), 0.12F);
  ShapeLayers layers{pixel};
  if ((variant & open::left) != 0)
    layers.paint(to_stroke(at, {0.15, 0.68}, {0.5, 0.35}, 0.075F), wood.darker(0.55F));
  if ((variant & open::right) != 0)
    layers.paint(to_stroke(at, {0.85, 0.68}, {0.5, 0.35}, 0.075F), wood.darker(0.55F));
  layers.paint(plank, wood.darker(0.72F));
  layers.paint(std::max(plank + 0.045F, std::abs(at.x - 0.5F) - 0.48F),
               mix(wood.lighter(0.3F), wood.darker(0.25F), saturate(at.y * 2.6F)));
  layers.paint(to_circle({std::abs(at.x - 0.5F), at.y}, {0.3, 0.21}, 0.035F), wood.darker(0.55F));
  return layers.color;
}

Color paint_spikes(Vec2 at, float pixel, int variant) {
  const bool sideways = variant == open::left || variant == open::right;
  const float along = sideways ? at.x : at.y;
  const float height = variant == open::top || variant == open::left ? 1 - along : along;
  const float across = (fraction((sideways ? at.y : at.x) * 2) - 0.5F) / 2;
  const float edge = (std::abs(across) - 0.27F * (1 - height / 0.7F)) * 0.93F;
  ShapeLayers layers{pixel};
  layers.paint(edge, tile_ink);
  layers.paint(std::max(edge + 0.04F, 0.09F - height),
               mix(rgb(0xD0D6F0), palette::danger, smooth(height * 4 - 0.6F)).darker(across > 0 ? 0.3F : 0));
  return layers.color;
}

Color paint_crumble(Vec2 at, float pixel, int /*variant*/) {
  const Color sand = rgb(0xE2BC86);
  ShapeLayers layers{pixel};
  layers.paint(to_box(at, {0, 0, 1, 1}, 0.14F), sand.darker(0.72F));
  layers.paint(to_box(at, {0.05, 0.05, 0.9, 0.9}, 0.1F), mix(sand.lighter(0.25F), sand.darker(0.3F), at.y));
  const Vec2 fork{0.42, 0.48};
  const float cracks = std::min({to_stroke(at, {0.6, 0}, fork, 0), to_stroke(at, fork, {0, 0.6}, 0),
                                 to_stroke(at, fork, {0.68, 0.7}, 0), to_stroke(at, {0.68, 0.7}, {0.6, 1}, 0),
                                 to_stroke(at, {0.68, 0.7}, {1, 0.58}, 0)});
  layers.shade(cracks - 0.028F, sand.darker(0.66F));
  return layers.color;
}

Color paint_spring(Vec2 at, float pixel, int variant) {
  const float top = variant == 1 ? 0.02F : 0.42F;
  ShapeLayers layers{pixel};
  for (int turn = 0; turn < 3; ++turn) {
    const auto coil = [&](int step) {
      return Vec2{step % 2 == 0 ? 0.3 : 0.7, mix(top + 0.22F, 0.88F, static_cast<float>(step) / 3)};
    };
    layers.paint(to_stroke(at, coil(turn), coil(turn + 1), 0.08F), tile_ink);
    layers.paint(to_stroke(at, coil(turn), coil(turn + 1), 0.045F), rgb(0xD5DEF5));
  }
  layers.paint(to_box(at, {0.1, 0.87, 0.8, 0.2}, 0.05F), rgb(0x3A3F5C));
  layers.paint(to_box(at, {0, top, 1, 0.27}, 0.12F), tile_ink);
  layers.paint(to_box(at, {0.04, top + 0.04F, 0.92, 0.19}, 0.09F),
               mix(palette::gold.lighter(0.4F), rgb(0xFF8A2E), saturate((at.y - top) * 4)));
  return layers.color;
}

}  // namespace stackrun::views
