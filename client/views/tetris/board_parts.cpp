#include "client/views/tetris/board_parts.hpp"

namespace stackrun::views {
namespace {

void draw_shape(Canvas& canvas, tetris::Shape shape, Vec2 centre, float side,
                const platform::Sprite& sprite) {
  const tetris::ShapeLayout& outline = tetris::shape_layout(shape, tetris::Facing::north);
  const Point span = outline.high - outline.low + Point{1, 1};
  // The small shift keeps edges off the half pixel, where neighbours could round apart.
  const Vec2 corner = centre - Vec2{span.x, span.y} * (side / 2) + Vec2{0.03, 0.03};
  for (const Point cell : outline.cells) {
    canvas.draw(sprite,
                {corner + Vec2{cell.x - outline.low.x, outline.high.y - cell.y} * side, {side, side}});
  }
}

}  // namespace

void draw_stack(Canvas& canvas, const tetris::Stack& stack, int grey_rows, bool patterns) {
  const BlockSprites sprites(canvas, cell_side, patterns);
  const int rows = std::min(stack.board.height(), tetris::visible_rows + rows_above_well);
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < tetris::board_width; ++x) {
      if (!stack.board.solid({x, y})) continue;
      const Block block = y < grey_rows ? Block::garbage : block_of(stack.colour({x, y}));
      canvas.draw(sprites[block], cell_box({x, y}), white.darker(0.08F));
    }
  }
}

void draw_falling(Canvas& canvas, const tetris::World& world, bool patterns) {
  const platform::Sprite ghost = ghost_sprite(canvas, cell_side);
  if (!world.falling) return;
  const tetris::Piece piece = world.falling->piece;
  const Color color = block_color(block_of(piece.shape));
  for (const Point cell : world.ghost()->cells())
    canvas.draw(ghost, cell_box(cell), color.lighter(0.15F).alpha(0.75F));
  for (const Point cell : piece.cells())
    canvas.glow(cell_box(cell).centre(), 1.5F * cell_side, color.alpha(0.16F).additive());
  // It dims as its lock delay runs out.
  const Color tint =
      white.darker(0.4F * static_cast<float>(world.falling->lock_ticks) / tetris::lock_delay_ticks);
  const platform::Sprite block = block_sprite(canvas, block_of(piece.shape), cell_side, patterns);
  for (const Point cell : piece.cells()) canvas.draw(block, cell_box(cell), tint);
}

void draw_hold_and_previews(Canvas& canvas, const tetris::World& world, const BoardStyle& style) {
  const bool full = style.detail == BoardDetail::full;
  const float side = canvas.whole_pixels(full ? 24 : 15);
  const BlockSprites sprites(canvas, side, style.options.patterns);
  const float width = full ? 124 : 70;
  const float slot = full ? 68 : 48;
  constexpr float header = 30;
  const auto tray = [&](float x, int slots, std::string_view title) {
    const Rect area{x, -2, width, header + slot * static_cast<float>(slots) + 8};
    canvas.rounded(area, control_radius, palette::night.alpha(0.8F));
    canvas.outline(area, control_radius, 1, white.alpha(0.14F));
    TextStyle caption = caption_style(Align::centre);
    caption.size = full ? 14 : 17;
    canvas.text(title, {area.centre().x, 16}, caption);
    return Vec2{area.centre().x, header + slot / 2};
  };
  const Vec2 held = tray(-side_gap - width, 1, "HOLD");
  if (world.hold) {
    const Block block = world.hold_used ? Block::garbage : block_of(*world.hold);
    draw_shape(canvas, *world.hold, held, side, sprites[block]);
  }
  Vec2 next = tray(well.right() + side_gap, tetris::preview_count, "NEXT");
  for (const tetris::Shape shape : world.previews()) {
    draw_shape(canvas, shape, next, side, sprites[block_of(shape)]);
    next.y += slot;
  }
}

void draw_stat_column(Canvas& canvas, std::span<const Statistic> statistics, float x, Align align,
                      Color last_color) {
  float y = well.bottom() + 6;
  for (auto statistic = statistics.rbegin(); statistic != statistics.rend(); ++statistic) {
    const bool last = statistic == statistics.rbegin();
    TextStyle value =
        bold_style(last && statistic->value.size() <= 7 ? 32 : 24, align, last ? last_color : palette::text);
    value.shadow = true;
    TextStyle label = caption_style(align, palette::muted.lighter(0.25F));
    label.shadow = true;
    canvas.text(statistic->value, {x, y - value.size / 2}, value);
    canvas.text(statistic->label, {x, y - value.size - 9}, label);
    y -= value.size + 29;
  }
}

void draw_banner(Canvas& canvas, std::string_view words, float size, Color color) {
  const Rect band = Rect::around(well.at(0.5F, 0.45F), {well.width, 104});
  canvas.fill(well, palette::night.alpha(0.35F));
  canvas.fill(band, palette::night.alpha(0.88F));
  for (const float y : {band.y, band.bottom()})
    canvas.fill({0, y, well.width, canvas.whole_pixels(2)}, color);
  canvas.text(words, band.centre(), bold_style(size, Align::centre, color));
}

}  // namespace stackrun::views
