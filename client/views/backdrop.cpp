#include "client/views/backdrop.hpp"

#include "client/views/animation.hpp"
#include "client/views/blocks.hpp"
#include "client/views/scenery.hpp"
#include "client/views/signed_distance.hpp"

namespace stackrun::views {
namespace {

constexpr std::array<std::string_view, 5> logo_rows{"ZZZ LLL OOO SSS I I  ##  # # #  #",  //
                                                    "Z    L  O O S   I I  # # # # ## #",  //
                                                    "ZZZ  L  OOO S   II   ##  # # # ##",  //
                                                    "  Z  L  O O S   I I  # # # # #  #",  //
                                                    "ZZZ  L  O O SSS I I  # # ### #  #"};

/// Two rows of four, in the order of `Block`.
constexpr std::array<std::string_view, 7> piece_shapes{"####    ", " ##  ## ", " #  ### ", "#   ### ",
                                                       "  # ### ", " ## ##  ", "##   ## "};

void draw_drifting_piece(Canvas& canvas, const Rect& area, int index, float time_s) {
  const float near = 0.45F + 0.55F * noise(index, 21);
  const float fall = fraction(noise(index, 22) + time_s * 0.012F * near);
  const float side = area.height * 0.036F;
  const platform::Sprite sprite = block_sprite(canvas, static_cast<Block>(index % 7), side);
  const auto saved = canvas.save();
  canvas.translate(area.at(fraction(0.07F + static_cast<float>(index) * 0.382F), fall * 0.9F - 0.1F));
  canvas.rotate(tau * noise(index, 23) + time_s * (noise(index, 24) - 0.5F) * 0.3F);
  canvas.scale(near);
  canvas.fade(0.3F * near * saturate((1 - fall) * 3));
  for (int cell = 0; cell < 8; ++cell) {
    const Vec2 corner{cell % 4 - 2, cell / 4 - 1};
    if (piece_shapes[index % 7][cell] == '#') canvas.draw(sprite, {corner * side, {side, side}});
  }
}

Color paint_icon(Vec2 at, float pixel, int /*variant*/) {
  ShapeLayers layers{pixel};
  layers.paint(to_box(at, {0, 0, 1, 1}, 0.2F), mix(palette::raised, palette::night, at.y));
  constexpr std::array steps{Block::l, Block::t, Block::i};
  for (int column = 0; column < 3; ++column) {
    for (int row = 0; row <= column; ++row) {
      layers.paint(to_box(at, {0.14 + 0.25 * column, 0.64 - 0.25 * row, 0.22, 0.22}, 0.04F),
                   block_color(steps[column]));
    }
  }
  layers.paint(to_circle(at, {0.27, 0.28}, 0.1F), white);
  return layers.color;
}

}  // namespace

void draw_backdrop(Canvas& canvas, const Rect& area, float time_s) {
  const SceneryViewport viewport{area, {time_s * 0.02F, 0}, time_s, false};
  draw_scenery(canvas, night_theme(), viewport);
  const auto saved = canvas.save();
  canvas.clip(area);
  canvas.glow(area.at(0.12F, 0.45F), area.height * 0.8F, palette::accent.alpha(0.07F).additive());
  canvas.glow(area.at(0.88F, 0.6F), area.height * 0.8F, palette::coral.alpha(0.1F).additive());
  for (int index = 0; index < 14; ++index) draw_drifting_piece(canvas, area, index, time_s);
  draw_weather(canvas, night_theme(), viewport);
}

void draw_logo(Canvas& canvas, Vec2 centre, float width, float time_s) {
  constexpr int columns = logo_rows[0].size();
  constexpr int rows = logo_rows.size();
  const float side = canvas.whole_pixels(width / (columns + 1));
  const Rect whole = Rect::around(centre, Vec2{columns + 1, rows} * side);
  canvas.shadow(whole, 3 * side, palette::night.alpha(0.45F * saturate(time_s)));
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const std::optional<Block> block = block_for_letter(logo_rows[row][column]);
      if (!block) continue;
      const bool running = block == Block::plain;
      const float landed = ease_out(time_s * 3 - static_cast<float>(column * 0.04 + (rows - row) * 0.08));
      // STACK falls into place. RUN dashes in, and leans.
      const Vec2 shift =
          running ? Vec2{(rows - 1 - row) * 0.25 - 0.2 - 4 * (1 - landed), 0} : Vec2{0, -5 * (1 - landed)};
      const Rect cell{whole.origin() + (Vec2{column, row} + shift) * side, {side, side}};
      const float sheen =
          saturate(1 - std::abs(fraction(time_s / 6) * 160 - 40 - static_cast<float>(column + row)) / 3);
      canvas.glow(cell.centre(), 2 * side, block_color(*block).alpha(0.05F * landed).additive());
      canvas.draw(block_sprite(canvas, *block, side), cell, white.alpha(landed));
      if (sheen > 0) canvas.fill(cell, white.alpha(0.3F * sheen).additive());
    }
  }
}

platform::Image make_icon() { return platform::paint(paint_icon, 64, 64); }

}  // namespace stackrun::views
