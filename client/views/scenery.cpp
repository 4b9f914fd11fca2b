#include "client/views/scenery.hpp"

#include "client/views/animation.hpp"
#include "client/views/signed_distance.hpp"

// Everything here is drawn on a canvas whose unit is the height of the area.

namespace stackrun::views {
namespace {

constexpr int layer_count = 4;
/// Beneath its mist a layer is one colour, down to where the next layer or the picture's edge hides it.
constexpr float floor_depth = 0.2F;

struct Layer {
  int index = 0;  ///< From the furthest.
  float width = 0;
  float shift = 0;  ///< How far it has scrolled.
  float base = 0;   ///< Where its lowest ground is.
  Color crest;
  Color foot;
};

/// Calls `visit(step, x)` for evenly spaced places that move with the layer, so that nothing shimmers.
void for_each_step(const Layer& layer, float spacing, const auto& visit) {
  const int last = floor_int((layer.shift + layer.width) / spacing) + 1;
  for (int step = floor_int(layer.shift / spacing) - 1; step <= last; ++step) {
    visit(step, static_cast<float>(step) * spacing - layer.shift);
  }
}

float zigzag(float at, int salt) {
  const auto corner = [salt](int i) { return (i % 2 == 0 ? 0.55F : 0) + 0.45F * noise(i, salt); };
  return mix(corner(floor_int(at)), corner(floor_int(at) + 1), fraction(at));
}

constexpr float ridge_spacing = 0.025F;

float ridge_height(Skyline skyline, const Layer& layer, int step) {
  const auto at = static_cast<float>(step + 3 * layer.index);
  const int salt = layer.index;
  const float size = 1 - 0.17F * static_cast<float>(layer.index);
  switch (skyline) {
    case Skyline::peaks: return size * (0.3F * zigzag(at / 10, salt) + 0.035F * zigzag(at / 2, salt + 9));
    case Skyline::mesas:
      return size *
             (0.2F * smooth(smooth_noise(at / 11, salt) * 5 - 2) + 0.07F * smooth_noise(at / 5, salt + 9));
    case Skyline::cave:
      return 0.13F * smooth_noise(at / 9, salt) + 0.2F * std::pow(zigzag(at / 2, salt + 9), 5.0F);
    default: return size * (0.22F * smooth_noise(at / 17, salt) + 0.04F * smooth_noise(at / 7, salt + 9));
  }
}

Color paint_pine(Vec2 at, float pixel, int /*variant*/) {
  const float spread = 0.27F * at.y + 0.17F * fraction(at.y * 4) * std::min(1.0F, 0.4F + at.y);
  return white.alpha(cover(std::abs(at.x - 0.5F) - spread, 2 * pixel) * saturate((1 - at.y) * 12));
}

void draw_ridge(Canvas& canvas, const LevelTheme& theme, const Layer& layer) {
  const Vec2 fringe{0, 1.2F / canvas.pixels_per_unit()};
  const float mist_y = layer.base + 0.1F;
  const auto tone = [&](Vec2 at) { return mix(layer.foot, layer.crest, saturate((mist_y - at.y) / 0.3F)); };
  const platform::Sprite pine = canvas.sprite(paint_pine, {0.06, 0.1});
  const bool wooded =
      layer.index >= 2 && (theme.skyline == Skyline::hills || theme.skyline == Skyline::peaks);
  for_each_step(layer, ridge_spacing, [&](int step, float x) {
    const Vec2 from{x, layer.base - ridge_height(theme.skyline, layer, step)};
    const Vec2 to{x + ridge_spacing, layer.base - ridge_height(theme.skyline, layer, step + 1)};
    canvas.quad({from, to, {to.x, mist_y}, {from.x, mist_y}}, {tone(from), tone(to), layer.foot, layer.foot});
    const Vec2 outward = unit(Vec2{to.y - from.y, from.x - to.x}) * fringe.y;
    canvas.quad({from, to, to + outward, from + outward}, {tone(from), tone(to), {}, {}});
    if (wooded && noise(step, 40 + layer.index) <
                      1.3F * smooth_noise(static_cast<float>(step) / 9, layer.index) - 0.4F) {
      const float height = (0.016F + 0.014F * noise(step, 3)) * static_cast<float>(layer.index + 1);
      const Vec2 middle = from + Vec2{0, 0.018F - height / 2};
      canvas.draw_unsnapped(pine, Rect::around(middle, {0.6F * height, height}), tone(from));
    }
    if (theme.skyline == Skyline::cave && noise(step, 60 + layer.index) < 0.05F) {
      const Vec2 at = from + Vec2{0, 0.05};
      canvas.glow(at, 0.06F, theme.light.alpha(0.14F).additive());
      canvas.polygon(
          std::array{at - Vec2{0, 0.016}, at + Vec2{0.006, 0}, at + Vec2{0, 0.012}, at - Vec2{0.006, 0}},
          theme.light.alpha(0.4F));
    }
  });
  canvas.fill({0, mist_y - fringe.y, layer.width, floor_depth}, layer.foot);
}

void draw_towers(Canvas& canvas, const LevelTheme& theme, const Layer& layer) {
  const float spacing = 0.09F + 0.035F * static_cast<float>(layer.index);
  for_each_step(layer, spacing, [&](int step, float x) {
    const auto random_share = [&](int salt) { return noise(step, salt * layer_count + layer.index); };
    const float height = 0.04F + 0.3F * random_share(1) * random_share(2) + 0.06F * random_share(6);
    const Rect tower{x, layer.base - height, spacing * (0.6F + 0.45F * random_share(3)), height + 0.1F};
    if (random_share(4) < 0.5F) {
      const Rect chimney{tower.at(0.2F + random_share(4), 0) - Vec2{0, 0.11}, {spacing * 0.12F, 0.111}};
      canvas.fill(chimney, layer.crest);
      canvas.fill({chimney.x - 0.003F, chimney.y + 0.008F, chimney.width + 0.006F, 0.008}, layer.crest);
    }
    canvas.gradient(tower, layer.crest, layer.foot);
    for (int pane = 0; pane < 12; ++pane) {
      const int row = pane / 3;
      const Vec2 at{tower.x + tower.width * (0.16 + 0.26 * (pane % 3)), tower.y + 0.02 + 0.03 * row};
      if (random_share(10 + pane) < 0.25F)
        canvas.fill({at, {tower.width * 0.14F, 0.008}}, theme.light.alpha(0.25F));
    }
  });
  canvas.fill({0, layer.base + 0.098F, layer.width, floor_depth}, layer.foot);
}

Color paint_cloud(Vec2 at, float pixel, int variant) {
  const Vec2 point{at.x * 4, at.y};
  float edge = to_stroke(point, {0.3, 0.82}, {3.7, 0.82}, 0.13F);
  for (int i = 0; i < 5; ++i) {
    const float radius =
        (0.5F - 0.11F * std::abs(static_cast<float>(i - 2))) * (0.75F + 0.45F * noise(i, variant));
    edge = std::min(edge, to_circle(point, {0.9 + 0.55 * i, 0.85F - radius * 0.4F}, radius));
  }
  return white.alpha(cover(std::max(edge, point.y - 0.95F), 2 * pixel) * saturate(1.3F - 0.8F * at.y));
}

void draw_sky(Canvas& canvas, const LevelTheme& theme, const SceneryViewport& viewport, float width) {
  const Color halfway = mix(theme.sky, theme.horizon, 0.35F);
  canvas.gradient({0, 0, width, 0.35}, theme.sky, halfway);
  canvas.gradient({0, 0.35, width, 0.35}, halfway, theme.horizon);
  canvas.fill({0, 0.7, width, 0.3}, theme.horizon);
  if (theme.skyline == Skyline::cave) return;
  for (int i = 0; i < static_cast<int>(70 * theme.stars); ++i) {
    const Vec2 at{noise(i, 1) * width, noise(i, 2) * 0.55F};
    const float twinkle = 0.5F + 0.5F * pulse(viewport.time_s + 9 * noise(i, 3), 0.1F + 0.2F * noise(i, 4));
    canvas.circle(at, 0.001F + 0.0012F * noise(i, 5), white.alpha(twinkle * (0.9F - 1.4F * at.y)));
  }
  if (viewport.behind_level && theme.skyline != Skyline::towers) {
    const bool setting = theme.skyline == Skyline::mesas;
    const Vec2 sun{width * 0.8F, setting ? 0.42 : 0.2};
    canvas.glow(sun, 0.45F, theme.light.alpha(0.2F));
    canvas.glow(sun, 0.16F, theme.light.alpha(0.4F));
    canvas.circle(sun, setting ? 0.1F : 0.05F, theme.light);
  }
  const Color tint = theme.skyline == Skyline::hills ? white.alpha(0.85F)
                                                     : mix(theme.horizon, theme.light, 0.6F).alpha(0.13F);
  for (int i = 0; i < 6; ++i) {
    const float near = 0.5F + noise(i, 7);
    const float drift = (viewport.time_s * 0.004F + viewport.scroll.x * 0.03F) * near;
    const float x = fraction(static_cast<float>(i) * 0.38F - drift / (width + 0.6F)) * (width + 0.6F) - 0.6F;
    const platform::Sprite cloud = canvas.sprite(paint_cloud, {0.32, 0.08}, i % 2);
    canvas.draw_unsnapped(cloud, {x, 0.06F + 0.3F * noise(i, 8), 0.32F * near, 0.08F * near}, tint);
  }
}

}  // namespace

void draw_scenery(Canvas& canvas, const LevelTheme& theme, const SceneryViewport& viewport) {
  const auto saved = canvas.save();
  canvas.clip(viewport.area);
  canvas.translate(viewport.area.origin());
  canvas.scale(viewport.area.height);
  const float width = viewport.area.width / viewport.area.height;
  draw_sky(canvas, theme, viewport, width);
  // However tall the level, the skyline stays in the picture.
  const float rise = std::tanh(viewport.scroll.y / 2);
  for (int index = 0; index < layer_count; ++index) {
    const float near = static_cast<float>(index + 1) / layer_count;
    const Color crest = mix(mix(theme.horizon, theme.sky, 0.25F), theme.distance, 0.12F + 0.88F * near);
    Layer layer{index,
                width,
                viewport.scroll.x * 0.35F * near * near,
                viewport.behind_level ? 0.54F + (0.3F - 0.14F * rise) * near : 0.6F + 0.42F * near,
                crest,
                mix(crest, theme.horizon, 0.36F - 0.3F * near)};
    (theme.skyline == Skyline::towers ? draw_towers : draw_ridge)(canvas, theme, layer);
    if (theme.skyline == Skyline::cave) {
      const auto upright = canvas.save();
      canvas.translate({0, 1});
      canvas.scale({1, -1});
      layer.shift += 31;
      layer.base += 0.2F * rise * near + 0.14F;
      draw_ridge(canvas, theme, layer);
    }
  }
}

void draw_weather(Canvas& canvas, const LevelTheme& theme, const SceneryViewport& viewport) {
  const Rect& area = viewport.area;
  for (int i = 0; i < 40; ++i) {
    const float near = 0.4F + noise(i, 11);
    const Vec2 travel = (theme.wind * viewport.time_s - viewport.scroll * 0.8F) * near;
    const float sway = 0.02F * pulse(viewport.time_s + 20 * noise(i, 12), 0.15F);
    const Vec2 at = area.at(fraction(noise(i, 13) + (travel.x + sway) * area.height / area.width),
                            fraction(noise(i, 14) + travel.y));
    const float glimmer = 0.25F + 0.45F * pulse(viewport.time_s + 9 * noise(i, 15), 0.25F);
    canvas.glow(at, area.height * 0.0045F * near, theme.weather_color.alpha(glimmer));
  }
}

}  // namespace stackrun::views
