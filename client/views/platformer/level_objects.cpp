#include "client/views/platformer/level_objects.hpp"

#include "client/views/animation.hpp"
#include "client/views/signed_distance.hpp"

namespace stackrun::views {
namespace {

using palette::ink;

/// Anything that moves further than this in one tick has teleported, and is not interpolated.
constexpr float teleport_px = 24;

Color paint_coin(Vec2 at, float pixel, int /*variant*/) {
  ShapeLayers layers{pixel};
  layers.paint(to_circle(at, middle, 0.48F), rgb(0x7A4410));
  layers.paint(to_circle(at, middle, 0.42F), mix(rgb(0xFFF2A8), rgb(0xF5A11E), at.y));
  layers.paint(to_circle(at, middle, 0.3F), mix(rgb(0xF0A020), rgb(0xFFD23A), at.y));
  layers.paint(to_diamond(at, middle, 0.19F), rgb(0xFFF8D0));
  return layers.color;
}

Color paint_ball(Vec2 at, float pixel, int /*variant*/) {
  ShapeLayers layers{pixel};
  layers.paint(to_circle(at, middle, 0.5F - pixel / 2), ink);
  const Color skin = mix(rgb(0xFF4F7E), white, cover(std::abs(at.y - 0.5F) - 0.11F, pixel));
  layers.paint(to_circle(at, middle, 0.45F), skin.darker(0.9F * saturate(length(at - middle) - 0.2F)));
  layers.paint(to_circle(at, middle, 0.07F), rgb(0x3FB8FF));
  return layers.color;
}

Color paint_crate(Vec2 at, float pixel, int /*variant*/) {
  const Color wood = mix(rgb(0xE8B068), rgb(0xB87838), at.y);
  const float panel = to_box(at, {0.18, 0.18, 0.64, 0.64});
  ShapeLayers layers{pixel};
  layers.paint(to_box(at, {0, 0, 1, 1}, 0.06F), wood.darker(0.78F));
  layers.paint(to_box(at, {0.04, 0.04, 0.92, 0.92}, 0.04F), wood);
  layers.paint(panel, wood.darker(std::abs(fraction(at.x * 5) - 0.5F) > 0.42F ? 0.58F : 0.38F));
  const float brace = std::abs(at.x + at.y - 1) * 0.707F - 0.07F;
  layers.paint(std::max(panel, brace - 0.025F), wood.darker(0.65F));
  layers.paint(std::max(panel + 0.015F, brace), wood);
  layers.paint(to_circle({std::abs(at.x - 0.5F), std::abs(at.y - 0.5F)}, {0.385, 0.385}, 0.028F),
               wood.darker(0.65F));
  return layers.color;
}

platform::Sprite prop_sprite(Canvas& canvas, platformer::ObjectKind kind, Vec2 size) {
  return canvas.sprite(kind == platformer::ObjectKind::crate ? paint_crate : paint_ball, size);
}

/// It faces right. The variant says which foot is forward.
Color paint_walker(Vec2 at, float pixel, int variant) {
  const Color shell = rgb(0xD8386A);
  const float step = variant == 0 ? 0.12F : 0.24F;
  ShapeLayers layers{pixel};
  layers.paint(to_box({std::abs(at.x - 0.5F), at.y}, {step - 0.1F, 0.75, 0.24, 0.25}, 0.1F), ink);
  const float body = std::max(to_box(at, {0.02, 0.06, 0.96, 1.2}, 0.46F), at.y - 0.86F);
  layers.paint(body, ink);
  layers.paint(body + 0.05F, mix(shell.lighter(0.25F), shell.darker(0.35F), at.y));
  const Vec2 eye{std::abs(at.x - 0.6F) - 0.15F, at.y - 0.5F};
  layers.paint(to_circle(eye, {}, 0.12F), white);
  layers.paint(to_circle(eye, {-0.02, 0.02}, 0.06F), ink);
  layers.paint(to_stroke(eye, {-0.1, -0.07}, {0.11, -0.17}, 0.035F), ink);
  return layers.color;
}

/// `color_of(column, row)` colours the cloth, which is six squares by four.
void draw_flag(Canvas& canvas, Vec2 foot, float height, float square, float time_s, const auto& color_of) {
  const Vec2 top = foot - Vec2{0, height};
  const auto corner = [&](int column, int row) {
    const float wave =
        (pulse(time_s - 0.12F * static_cast<float>(column), 1.3F) - 0.5F) * 0.2F * static_cast<float>(column);
    return top +
           Vec2{0.4F + static_cast<float>(column) * square, 1 + (static_cast<float>(row) + wave) * square};
  };
  for (int column = 0; column < 6; ++column) {
    const float fold = 0.18F * pulse(time_s + 0.2F - 0.12F * static_cast<float>(column), 1.3F);
    for (int row = 0; row < 4; ++row) {
      const Color color = color_of(column, row).darker(fold);
      canvas.quad({corner(column, row), corner(column + 1, row), corner(column + 1, row + 1),
                   corner(column, row + 1)},
                  {color, color, color, color});
    }
    for (const int row : {0, 4}) canvas.line(corner(column, row), corner(column + 1, row), 0.4F, ink);
  }
  canvas.line(corner(6, 0), corner(6, 4), 0.4F, ink);
  canvas.line(foot, top, 1.6F, ink);
  canvas.line(foot, top, 0.8F, rgb(0xD5DEF5));
  canvas.circle(top, 1.1F, palette::gold);
}

void draw_beacon(Canvas& canvas, const Rect& area, Color color) {
  const Color light = color.alpha(0.26F);
  canvas.gradient(area, {}, light);
  canvas.glow(area.at(0.5F, 1) - Vec2{0, 10}, 26, light);
}

void draw_platform(Canvas& canvas, const Rect& box) {
  canvas.rounded(box, 1.5F, ink);
  canvas.rounded(box.grown(-0.45F), 1.1F, rgb(0x8C98C4), rgb(0x414A78));
  canvas.fill({box.x + 1.2F, box.y + 0.45F, box.width - 2.4F, 1}, rgb(0xE0E8FF));
  const Rect lamp = Rect::around(box.centre() + Vec2{0, 0.4}, {box.width / 2, 1.2});
  canvas.shadow(lamp, 2.5F, palette::accent.alpha(0.6F).additive());
  canvas.fill(lamp, palette::accent.lighter(0.5F));
}

}  // namespace

InterpolatedWorld::InterpolatedWorld(const session::ShownWorld& shown)
    : before((shown.before != nullptr ? shown.before : shown.after)->as<platformer::World>()),
      world(shown.after->as<platformer::World>()),
      blend(shown.blend),
      offsets(shown.offsets) {}

Rect InterpolatedWorld::between(const Box& from, const Box& to, std::size_t offset_index) const {
  const Vec2 back = to_rect(from).origin() - to_rect(to).origin();
  const Rect box = to_rect(to).moved(length(back) < teleport_px ? back * (1 - blend) : Vec2{});
  return offset_index < offsets.size() ? box.moved({offsets[offset_index].x, offsets[offset_index].y}) : box;
}

Vec2 InterpolatedWorld::runner_feet(int player) const {
  const platformer::Body& to = world.players[player].runner.body;
  const platformer::Body& from =
      player < std::ssize(before.players) ? before.players[player].runner.body : to;
  // The subpixel remainder makes a run of one and a half pixels a tick look even.
  const auto subpixel = [](const platformer::Body& body) {
    return Vec2{body.remainder.x.steps, body.remainder.y.steps} / Fixed::steps_per_unit;
  };
  return between(from.box, to.box, player).at(0.5F, 1) + mix(subpixel(from), subpixel(to), blend);
}

Rect InterpolatedWorld::prop_box(int index) const {
  return between(before.props[index].body.box, world.props[index].body.box, world.players.size() + index);
}

Rect InterpolatedWorld::platform_box(int index) const {
  return between(before.platform_box(index), world.platform_box(index), offsets.size());
}

Rect InterpolatedWorld::walker_box(int index) const {
  return between(before.walker_box(index), world.walker_box(index),
                 world.players.size() + world.props.size() + index);
}

void draw_flags_and_coins(Canvas& canvas, const InterpolatedWorld& interpolated, const Rect& view, int player,
                          float time_s) {
  const platformer::World& world = interpolated.world;
  const platformer::CompiledLevel& compiled_level = *world.compiled_level;
  const Rect near = view.grown(32);
  for (int index = 0; index < std::ssize(compiled_level.checkpoints); ++index) {
    const Rect box = to_rect(compiled_level.checkpoints[index]);
    if (!box.overlaps(near)) continue;
    const bool lit = world.run.split(index) > 0 ||
                     (player < std::ssize(world.players) && world.players[player].checkpoint == index);
    if (lit) draw_beacon(canvas, box, palette::good);
    draw_flag(canvas, box.at(0.5F, 1), 18, 1.3F, time_s,
              [lit](int, int) { return lit ? palette::good : palette::muted; });
  }
  for (const Box& finish : compiled_level.finishes) {
    if (!to_rect(finish).overlaps(near)) continue;
    draw_beacon(canvas, to_rect(finish), palette::gold);
    draw_flag(canvas, to_rect(finish).at(0.5F, 1), 26, 2.2F, time_s,
              [](int column, int row) { return (column + row) % 2 == 0 ? white : ink; });
  }
  const platform::Sprite coin = canvas.sprite(paint_coin, {7, 7});
  for (int index = 0; index < std::ssize(compiled_level.coins); ++index) {
    const Vec2 home = to_rect(compiled_level.coins[index]).centre();
    if (!near.contains(home) || world.coin_taken(index)) continue;
    const float phase_s = time_s + home.x / 90;
    const Vec2 at = home + Vec2{0, 1.4F * pulse(phase_s, 0.6F) - 0.7F};
    canvas.glow(at, 9, palette::gold.alpha(0.28F));
    canvas.draw_unsnapped(coin, Rect::around(at, {2 + 5 * std::abs(std::cos(2.5F * phase_s)), 7}));
  }
}

void draw_movers(Canvas& canvas, const InterpolatedWorld& interpolated, const Rect& view) {
  const platformer::World& world = interpolated.world;
  for (int index = 0; index < std::ssize(world.compiled_level->platforms); ++index) {
    const platformer::Mover& mover = world.compiled_level->platforms[index];
    if (!to_rect(mover.range).overlaps(view)) continue;
    for (std::size_t stop = 0; stop < mover.stops.size(); ++stop) {
      const Vec2 at = to_rect(mover.stops[stop].box).centre();
      if (stop > 0) canvas.line(to_rect(mover.stops[stop - 1].box).centre(), at, 0.7F, white.alpha(0.2F));
      canvas.circle(at, 1.3F, white.alpha(0.35F));
    }
    draw_platform(canvas, interpolated.platform_box(index));
  }
  const std::array walker{canvas.sprite(paint_walker, {9, 9}, 0), canvas.sprite(paint_walker, {9, 9}, 1)};
  for (int index = 0; index < std::ssize(world.compiled_level->walkers); ++index) {
    const platformer::Mover& mover = world.compiled_level->walkers[index];
    if (!to_rect(mover.range).grown(1).overlaps(view) || world.walker_stomped(index)) continue;
    const int step = world.clock_ticks / 9 % 2;
    const auto saved = canvas.save();
    canvas.translate(interpolated.walker_box(index).at(0.5F, 1));
    canvas.scale({mover.returning_at(world.clock_ticks) ? -1 : 1, step == 0 ? 1 : 0.94});
    canvas.draw_unsnapped(walker[step], {-4.5, -9, 9, 9});
  }
}

void draw_props(Canvas& canvas, const InterpolatedWorld& interpolated, const Rect& view) {
  const platformer::World& world = interpolated.world;
  for (int index = 0; index < std::ssize(world.props); ++index) {
    const platformer::Prop& prop = world.props[index];
    const Rect box = interpolated.prop_box(index);
    if (prop.state == platformer::PropState::lost || !box.overlaps(view.grown(16))) continue;
    if (prop.dangerous() && world.config().combat)
      canvas.shadow(box.grown(1), 5, palette::danger.alpha(0.8F));
    if (prop.state == platformer::PropState::held) {
      const Color color = team_color(world.players[prop.player].team);
      canvas.line(interpolated.runner_feet(prop.player) - Vec2{0, 5}, box.centre(), 0.5F, color.alpha(0.6F));
      canvas.shadow(box.grown(1), 4, color.alpha(0.8F));
    }
    const platform::Sprite sprite = prop_sprite(canvas, prop.kind, box.size());
    if (prop.kind == platformer::ObjectKind::crate) {
      canvas.draw(sprite, box);
      continue;
    }
    const auto saved = canvas.save();
    canvas.translate(box.centre());
    canvas.rotate(2 * box.x / box.width);
    canvas.draw_unsnapped(sprite, Rect::around({}, box.size()));
  }
}

void preload_props(Canvas& canvas, const platformer::CompiledLevel& compiled_level) {
  for (const platformer::PropStart& prop : compiled_level.props)
    prop_sprite(canvas, prop.kind, to_rect(prop.box).size());
}

}  // namespace stackrun::views
