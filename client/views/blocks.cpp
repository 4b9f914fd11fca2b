#include "client/views/blocks.hpp"

#include "client/views/signed_distance.hpp"

namespace stackrun::views {
namespace {

/// The shape that tells a block's kind without its colour.
float to_pattern(Vec2 at, Block block) {
  const auto stroke = [at](Vec2 reach) { return to_stroke(at, middle - reach, middle + reach, 0.065F); };
  switch (block) {
    case Block::i: return stroke({0.2, 0});
    case Block::o: return std::abs(to_circle(at, middle, 0.18F)) - 0.055F;
    case Block::t: return std::min(stroke({0.19, 0}), stroke({0, 0.19}));
    case Block::j: return to_circle(at, middle, 0.14F);
    case Block::l: return stroke({0, 0.2});
    case Block::s: return stroke({0.16, -0.16});
    case Block::z: return std::min(stroke({0.15, 0.15}), stroke({0.15, -0.15}));
    default: return 1;
  }
}

Color paint_block(Vec2 at, float pixel, int variant) {
  const auto block = static_cast<Block>(variant % block_kinds);
  const Color base = block_color(block);
  const Rect body = Rect{0, 0, 1, 1}.grown(-pixel / 2);
  ShapeLayers layers{pixel};
  layers.paint(to_box(at, {0, 0, 1, 1}, 0.06F), base.darker(0.6F));
  layers.paint(to_box(at, body, 0.1F),
               mix(base.lighter(0.55F), base.darker(0.38F), saturate(at.y * 0.9F + at.x * 0.25F)));
  layers.paint(to_box(at, body.grown(-0.075F), 0.05F), mix(base.lighter(0.14F), base.darker(0.14F), at.y));
  if (variant >= block_kinds) {
    layers.paint(to_pattern(at, block), base.darker(0.72F));
  } else {
    const Rect inlay = body.grown(-0.24F);
    layers.paint(to_box(at, inlay.moved({0, 0.035}), 0.06F), base.lighter(0.3F).alpha(0.6F));
    layers.paint(to_box(at, inlay, 0.06F), mix(base.darker(0.2F), base.lighter(0.04F), at.y));
  }
  return layers.color;
}

Color paint_ghost(Vec2 at, float pixel, int /*variant*/) {
  const float edge = to_box(at, Rect{0, 0, 1, 1}.grown(-pixel), 0.1F);
  return white.alpha(cover(edge, pixel) - 0.8F * cover(edge + std::max(0.07F, pixel), pixel));
}

}  // namespace

std::optional<Block> block_for_letter(char letter) {
  const std::size_t kind = std::string_view("IOTJLSZG#").find(letter);
  return kind != std::string_view::npos ? std::optional(static_cast<Block>(kind)) : std::nullopt;
}

Color block_color(Block block) {
  static constexpr std::array<Color, block_kinds> colors{rgb(0x2FD6EE), rgb(0xFFD23A), rgb(0xB95CF5),
                                                         rgb(0x4472FF), rgb(0xFF922E), rgb(0x5BDC55),
                                                         rgb(0xFA4660), rgb(0x6A7190), rgb(0xE9EDFF)};
  return colors[static_cast<int>(block)];
}

platform::Sprite block_sprite(Canvas& canvas, Block block, float side, bool patterns) {
  return canvas.sprite(paint_block, {side, side}, static_cast<int>(block) + (patterns ? block_kinds : 0));
}

BlockSprites::BlockSprites(Canvas& canvas, float side, bool patterns) {
  for (int kind = 0; kind < block_kinds; ++kind)
    sprites_[kind] = block_sprite(canvas, static_cast<Block>(kind), side, patterns);
}

platform::Sprite ghost_sprite(Canvas& canvas, float side) { return canvas.sprite(paint_ghost, {side, side}); }

}  // namespace stackrun::views
