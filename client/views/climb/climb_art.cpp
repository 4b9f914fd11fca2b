#include "client/views/climb/climb_art.hpp"

#include "client/views/animation.hpp"
#include "client/views/blocks.hpp"
#include "client/views/signed_distance.hpp"

namespace stackrun::views {
namespace {

using climb::ItemKind;

/// Each kind has a shape of its own, so that none depends on its colour.
Color paint_item(Vec2 at, float pixel, int variant) {
  const auto kind = static_cast<ItemKind>(variant);
  const Color color = item_color(kind);
  float edge = to_diamond(at, middle, 0.44F);
  if (kind == ItemKind::beam) edge = to_box(at, {0.06, 0.37, 0.88, 0.26}, 0.03F);
  if (kind == ItemKind::frost) {
    edge = 1;
    for (const float turn : {0.25F, 0.25F + 1.0F / 6, 0.25F - 1.0F / 6}) {
      const Vec2 arm = heading(turn * tau) * 0.37F;
      edge = std::min(edge, to_stroke(at, middle - arm, middle + arm, 0.07F));
    }
  }
  const bool shaded = kind == ItemKind::beam ? std::abs(fraction((at.x - 0.06F) / 0.22F) - 0.5F) > 0.4F
                                             : kind == ItemKind::gem && at.x > 0.5F;
  ShapeLayers layers{pixel};
  layers.paint(edge - 0.05F, palette::night);
  layers.paint(edge, mix(color.lighter(0.7F), color, at.y * 1.2F).darker(shaded ? 0.3F : 0));
  return layers.color;
}

Color paint_rock(Vec2 at, float pixel, int /*variant*/) {
  const float edge = std::max(to_box(at, {0.05, 0.08, 0.9, 0.84}, 0.1F), to_diamond(at, {0.48, 0.5}, 0.62F));
  const float crack = std::min(to_stroke(at, {0.25, 0.3}, {0.55, 0.52}, 0.035F),
                               to_stroke(at, {0.55, 0.52}, {0.48, 0.8}, 0.035F));
  ShapeLayers layers{pixel};
  layers.paint(edge, lava_color);
  layers.paint(edge + 0.06F, mix(rgb(0x9A8A8A), rgb(0x3A2C34), at.y));
  layers.paint(crack, palette::gold);
  return layers.color;
}

}  // namespace

Color item_color(ItemKind kind) {
  const std::array colors{palette::good, rgb(0xBFE8FF), block_color(Block::i)};
  return colors[static_cast<int>(kind)];
}

void draw_item(Canvas& canvas, ItemKind kind, Vec2 centre, float time_s) {
  constexpr Vec2 size{15, 15};
  const Vec2 at = centre + Vec2{0, 2 * pulse(time_s, 0.8F) - 1};
  canvas.glow(at, 20, item_color(kind).alpha(0.4F).additive());
  canvas.draw_unsnapped(canvas.sprite(paint_item, size, static_cast<int>(kind)), Rect::around(at, size));
}

void draw_rock(Canvas& canvas, Vec2 centre, float radians) {
  constexpr Vec2 size{climb::rubble_px + 2, climb::rubble_px + 2};
  const platform::Sprite sprite = canvas.sprite(paint_rock, size);
  canvas.glow(centre, 18, lava_color.alpha(0.45F).additive());
  const auto saved = canvas.save();
  canvas.translate(centre);
  canvas.rotate(radians);
  canvas.draw_unsnapped(sprite, Rect::around({}, size));
}

void draw_mark(Canvas& canvas, Vec2 centre, Color color, float time_s) {
  const float reach = 6 + 1.5F * pulse(time_s, 2);
  for (const Vec2 direction : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}}) {
    const Vec2 corner = centre + direction * reach;
    canvas.polyline(std::array{corner - Vec2{4 * direction.x, 0}, corner, corner - Vec2{0, 4 * direction.y}},
                    1.3F, color);
  }
  canvas.glow(centre, 14, color.alpha(0.35F).additive());
}

void draw_lava(Canvas& canvas, const Rect& area, float heat, float time_s) {
  constexpr int strips = 32;
  constexpr float crust_px = 14;
  const auto crest = [&](int strip) {
    const float across = static_cast<float>(strip) / strips;
    const float swell =
        pulse(across * 2.3F + time_s * 0.35F, 1) + pulse(across * 4.1F - time_s * 0.5F, 1) - 1;
    return area.at(across, 0) + Vec2{0, swell * (1.2F + 1.8F * heat)};
  };
  canvas.gradient({area.x, area.y - 44, area.width, 46}, {}, lava_color.alpha(0.3F + 0.3F * heat).additive());
  const Color top = mix(rgb(0xFFB53A), rgb(0xFFF0A8), heat).alpha(0.95F);
  // The stack shows through, because the builder can still clear lines down there.
  const Color body = rgb(0xE2401A).alpha(0.74F);
  for (int strip = 0; strip < strips; ++strip) {
    const Vec2 left = crest(strip);
    const Vec2 right = crest(strip + 1);
    canvas.quad({left, right, Vec2{right.x, area.y + crust_px}, Vec2{left.x, area.y + crust_px}},
                {top, top, body, body});
    canvas.line(left, right, 1, rgb(0xFFF0B8));
  }
  canvas.gradient({area.x, area.y + crust_px, area.width, std::max(area.height - crust_px, 0.0F)}, body,
                  rgb(0x9A1A14).alpha(0.8F));
  for (int bubble = 0; bubble < 9; ++bubble) {
    const float life = time_s * (0.4F + 0.3F * noise(bubble, 1)) + noise(bubble, 2);
    const Vec2 at = area.at(noise(bubble + 16 * floor_int(life), 3), 0) + Vec2{0, 12 - 26 * fraction(life)};
    canvas.circle(at, 1.5F * (1 - fraction(life)), palette::gold.alpha(0.9F));
  }
}

void draw_lift_platform(Canvas& canvas, const Rect& area, Color color) {
  const Color steel = rgb(0x4A5278);
  constexpr int bays = 10;
  for (int bay = 0; bay < bays; ++bay) {
    const auto corner = [&](int post) {
      return area.at(static_cast<float>(post) / bays, post % 2 == 0 ? 0.2F : 1);
    };
    canvas.line(corner(bay), corner(bay + 1), 1.3F, steel);
  }
  canvas.fill({area.x, area.bottom() - 1, area.width, 1.5F}, steel);
  canvas.gradient({area.x, area.y, area.width, 3.5F}, color.lighter(0.3F), color.darker(0.3F));
}

void draw_goal(Canvas& canvas, const Rect& area, float time_s) {
  canvas.shadow(area, 10, palette::gold.alpha(0.3F + 0.25F * pulse(time_s, 1)).additive());
  const float side = area.height / 2;
  for (int column = 0; column < floor_int(area.width / side); ++column) {
    for (const int row : {0, 1}) {
      canvas.fill({area.origin() + Vec2{column, row} * side, {side, side}},
                  (column + row) % 2 == 0 ? palette::gold : palette::night);
    }
  }
}

}  // namespace stackrun::views
