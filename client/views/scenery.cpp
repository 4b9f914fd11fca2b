#include "client/views/scenery.hpp"

#include "client/views/distance.hpp"
#include "client/views/motion.hpp"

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

void draw_ridge(Canvas& canvas, const Look& look, const Layer& layer) {
  const Vec2 fringe{0, 1.2F / canvas.pixels_per_unit()};
  const float mist_y = layer.base + 0.1F;
  const auto tone = [&](Vec2 at) { return mix(layer.foot, layer.crest, saturate((mist_y - at.y) / 0.3F)); };
  const platform::Sprite pine = canvas.sprite(paint_pine, {0.06, 0.1});
  const bool wooded = layer.index >= 2 && (look.skyline == Skyline::hills || look.skyline == Skyline::peaks);
  for_each_step(layer, ridge_spacing, [&](int step, float x) {
    const Vec2 from{x, layer.base - ridge_height(look.skyline, layer, step)};
    const Vec2 to{x + ridge_spacing, layer.base - ridge_height(look.skyline, layer, step + 1)};
    canvas.quad({from, to, {to.x, mist_y}, {from.x, mist_y}}, {tone(from), tone(to), layer.foot, layer.foot});
    const Vec2 outward = unit(Vec2{to.y - from.y, from.x - to.x}) * fringe.y;
    canvas.quad({from, to, to + outward, from + outward}, {tone(from), tone(to), {}, {}});
    if (wooded && noise(step, 40 + layer.index) <
                      1.3F * smooth_noise(static_cast<float>(step) / 9, layer.index) - 0.4F) {
      const float height = (0.016F + 0.014F * noise(step, 3)) * static_cast<float>(layer.index + 1);
      const Vec2 middle = from + Vec2{0, 0.018F - height / 2};
      canvas.draw_unsnapped(pine, Rect::around(middle, {0.6F * height, height}), tone(from));
    }
    if (look.skyline == Skyline::cave && noise(step, 60 + layer.index) < 0.05F) {
      const Vec2 at = from + Vec2{0, 0.05};
      canvas.glow(at, 0.06F, look.light.alpha(0.14F).additive());
      canvas.polygon(
          std::array{at - Vec2{0, 0.016}, at + Vec2{0.006, 0}, at + Vec2{0, 0.012}, at - Vec2{0.006, 0}},
          look.light.alpha(0.4F));
    }
  });
  canvas.fill({0, mist_y - fringe.y, layer.width, floor_depth}, layer.foot);
}

void draw_towers(Canvas& canvas, const Look& look, const Layer& layer) {
  const float spacing = 0.09F + 0.035F * static_cast<float>(layer.index);
  for_each_step(layer, spacing, [&](int step, float x) {
    const auto chance = [&](int salt) { return noise(step, salt * layer_count + layer.index); };
    const float height = 0.04F + 0.3F * chance(1) * chance(2) + 0.06F * chance(6);
    const Rect tower{x, layer.base - height, spacing * (0.6F + 0.45F * chance(3)), height + 0.1F};
    if (chance(4) < 0.5F) {
      const Rect chimney{tower.at(0.2F + chance(4), 0) - Vec2{0, 0.11}, {spacing * 0.12F, 0.111}};
      canvas.fill(chimney, layer.crest);
      canvas.fill({chimney.x - 0.003F, chimney.y + 0.008F, chimney.width + 0.006F, 0.008}, layer.crest);
    }
    canvas.gradient(tower, layer.crest, layer.foot);
    for (int pane = 0; pane < 12; ++pane) {
      const int row = pane / 3;
      const Vec2 at{tower.x + tower.width * (0.16 + 0.26 * (pane % 3)), tower.y + 0.02 + 0.03 * row};
      if (chance(10 + pane) < 0.25F) canvas.fill({at, {tower.width * 0.14F, 0.008}}, look.light.alpha(0.25F));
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

void draw_sky(Canvas& canvas, const Look& look, const Vantage& vantage, float width) {
  const Color halfway = mix(look.sky, look.horizon, 0.35F);
  canvas.gradient({0, 0, width, 0.35}, look.sky, halfway);
  canvas.gradient({0, 0.35, width, 0.35}, halfway, look.horizon);
  canvas.fill({0, 0.7, width, 0.3}, look.horizon);
  if (look.skyline == Skyline::cave) return;
  for (int i = 0; i < static_cast<int>(70 * look.stars); ++i) {
    const Vec2 at{noise(i, 1) * width, noise(i, 2) * 0.55F};
    const float twinkle = 0.5F + 0.5F * pulse(vantage.time_s + 9 * noise(i, 3), 0.1F + 0.2F * noise(i, 4));
    canvas.circle(at, 0.001F + 0.0012F * noise(i, 5), white.alpha(twinkle * (0.9F - 1.4F * at.y)));
  }
  if (vantage.behind_level && look.skyline != Skyline::towers) {
    const bool setting = look.skyline == Skyline::mesas;
    const Vec2 sun{width * 0.8F, setting ? 0.42 : 0.2};
    canvas.glow(sun, 0.45F, look.light.alpha(0.2F));
    canvas.glow(sun, 0.16F, look.light.alpha(0.4F));
    canvas.circle(sun, setting ? 0.1F : 0.05F, look.light);
  }
  const Color tint =
      look.skyline == Skyline::hills ? white.alpha(0.85F) : mix(look.horizon, look.light, 0.6F).alpha(0.13F);
  for (int i = 0; i < 6; ++i) {
    const float near = 0.5F + noise(i, 7);
    const float drift = (vantage.time_s * 0.004F + vantage.scroll.x * 0.03F) * near;
    const float x = fraction(static_cast<float>(i) * 0.38F - drift / (width + 0.6F)) * (width + 0.6F) - 0.6F;
    const platform::Sprite cloud = canvas.sprite(paint_cloud, {0.32, 0.08}, i % 2);
    canvas.draw_unsnapped(cloud, {x, 0.06F + 0.3F * noise(i, 8), 0.32F * near, 0.08F * near}, tint);
  }
}

}  // namespace

void draw_scenery(Canvas& canvas, const Look& look, const Vantage& vantage) {
  const auto saved = canvas.save();
  canvas.clip(vantage.area);
  canvas.translate(vantage.area.origin());
  canvas.scale(vantage.area.height);
  const float width = vantage.area.width / vantage.area.height;
  draw_sky(canvas, look, vantage, width);
  // However tall the level, the skyline stays in the picture.
  const float rise = std::tanh(vantage.scroll.y / 2);
  for (int index = 0; index < layer_count; ++index) {
    const float near = static_cast<float>(index + 1) / layer_count;
    const Color crest = mix(mix(look.horizon, look.sky, 0.25F), look.distance, 0.12F + 0.88F * near);
    Layer layer{index,
                width,
                vantage.scroll.x * 0.35F * near * near,
                vantage.behind_level ? 0.54F + (0.3F - 0.14F * rise) * near : 0.6F + 0.42F * near,
                crest,
                mix(crest, look.horizon, 0.36F - 0.3F * near)};
    (look.skyline == Skyline::towers ? draw_towers : draw_ridge)(canvas, look, layer);
    if (look.skyline == Skyline::cave) {
      const auto upright = canvas.save();
      canvas.translate({0, 1});
      canvas.scale({1, -1});
      layer.shift += 31;
      layer.base += 0.2F * rise * near + 0.14F;
      draw_ridge(canvas, look, layer);
    }
  }
}

void draw_weather(Canvas& canvas, const Look& look, const Vantage& vantage) {
  const Rect& area = vantage.area;
  for (int i = 0; i < 40; ++i) {
    const float near = 0.4F + noise(i, 11);
    const Vec2 travel = (look.wind * vantage.time_s - vantage.scroll * 0.8F) * near;
    const float sway = 0.02F * pulse(vantage.time_s + 20 * noise(i, 12), 0.15F);
    const Vec2 at = area.at(fraction(noise(i, 13) + (travel.x + sway) * area.height / area.width),
                            fraction(noise(i, 14) + travel.y));
    const float glimmer = 0.25F + 0.45F * pulse(vantage.time_s + 9 * noise(i, 15), 0.25F);
    canvas.glow(at, area.height * 0.0045F * near, look.mote.alpha(glimmer));
  }
}

}  // namespace stackrun::views
