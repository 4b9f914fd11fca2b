#include "client/views/board_view.hpp"

#include <fmt/core.h>

#include "client/views/motion.hpp"
#include "client/views/tetris_figures.hpp"

namespace stackrun::views {
namespace {

constexpr float meter_width = 10;
constexpr float side_gap = 22;  ///< From the well to the hold and the previews.

void draw_stack(Canvas& canvas, const tetris::Stack& stack, int grey_rows, bool patterns) {
  std::array<platform::Sprite, block_kinds> sprites;
  for (int kind = 0; kind < block_kinds; ++kind) {
    sprites[kind] = block_sprite(canvas, static_cast<Block>(kind), cell_side, patterns);
  }
  const int rows = std::min(stack.board.height(), tetris::visible_rows + rows_above_well);
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < tetris::board_width; ++x) {
      if (!stack.board.solid({x, y})) continue;
      const Block block = y < grey_rows ? Block::garbage : block_of(stack.colour({x, y}));
      canvas.draw(sprites[static_cast<int>(block)], cell_box({x, y}), white.darker(0.08F));
    }
  }
}

void draw_falling(Canvas& canvas, const tetris::World& world, bool patterns) {
  if (!world.falling) return;
  const tetris::Piece piece = world.falling->piece;
  const Color color = block_color(block_of(piece.shape));
  const platform::Sprite ghost = ghost_sprite(canvas, cell_side);
  for (const Point cell : world.ghost()->cells())
    canvas.draw(ghost, cell_box(cell), color.lighter(0.15F).alpha(0.75F));
  for (const Point cell : piece.cells())
    canvas.glow(cell_box(cell).centre(), 1.5F * cell_side, color.alpha(0.16F).additive());
  // It dims as its lock delay runs out.
  const Color tint =
      white.darker(0.4F * static_cast<float>(world.falling->rest_ticks) / tetris::lock_delay_ticks);
  const platform::Sprite block = block_sprite(canvas, block_of(piece.shape), cell_side, patterns);
  for (const Point cell : piece.cells()) canvas.draw(block, cell_box(cell), tint);
}

/// Amber while a batch waits, and red once it can rise.
void draw_garbage_meter(Canvas& canvas, const tetris::World& world) {
  const Rect track{-meter_width - 5, 0, meter_width, well.height};
  canvas.fill(track, palette::night.alpha(0.7F));
  float bottom = track.bottom();
  for (const tetris::Batch& batch : world.garbage.pending) {
    const float top = std::max(0.0F, bottom - static_cast<float>(batch.lines) * cell_side);
    if (top >= bottom || world.over()) break;
    const Color color = batch.ready <= world.tick ? palette::danger : palette::gold;
    const Rect bar{track.x, top + 2, track.width, bottom - top - 2};
    canvas.shadow(bar, 8, color.alpha(0.5F).additive());
    canvas.gradient(bar, color.lighter(0.3F), color);
    bottom = top;
  }
}

void draw_goal_meter(Canvas& canvas, float progress) {
  const Rect track{well.right() + 5, 0, meter_width, well.height};
  canvas.fill(track, palette::night.alpha(0.7F));
  canvas.gradient({track.at(0, 1 - progress), {track.width, track.height * progress}}, palette::good,
                  palette::accent.darker(0.3F));
}

void draw_shape(Canvas& canvas, tetris::Shape shape, Vec2 centre, float wanted_side, Block block,
                bool patterns) {
  const tetris::Outline& outline = tetris::outline(shape, tetris::Facing::north);
  const float side = canvas.whole_pixels(wanted_side);
  const Point span = outline.high - outline.low + Point{1, 1};
  // The small shift keeps edges off the half pixel, where neighbours could round apart.
  const Vec2 corner = centre - Vec2{span.x, span.y} * (side / 2) + Vec2{0.03, 0.03};
  const platform::Sprite sprite = block_sprite(canvas, block, side, patterns);
  for (const Point cell : outline.cells) {
    canvas.draw(sprite,
                {corner + Vec2{cell.x - outline.low.x, outline.high.y - cell.y} * side, {side, side}});
  }
}

void draw_hold_and_previews(Canvas& canvas, const tetris::World& world, const BoardStyle& style) {
  const bool full = style.trim == Trim::full;
  const float side = full ? 24 : 15;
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
    draw_shape(canvas, *world.hold, held, side, block, style.options.patterns);
  }
  Vec2 next = tray(well.right() + side_gap, tetris::preview_count, "NEXT");
  for (const tetris::Shape shape : world.previews()) {
    draw_shape(canvas, shape, next, side, block_of(shape), style.options.patterns);
    next.y += slot;
  }
}

/// A column of figures that stands on the floor of the well. The last is the largest.
void draw_figures(Canvas& canvas, std::span<const Statistic> figures, float x, Align align,
                  Color last_color) {
  float y = well.bottom() + 6;
  for (auto figure = figures.rbegin(); figure != figures.rend(); ++figure) {
    const bool last = figure == figures.rbegin();
    TextStyle value =
        bold_style(last && figure->value.size() <= 7 ? 32 : 24, align, last ? last_color : palette::text);
    value.shadow = true;
    TextStyle label = caption_style(align, palette::muted.lighter(0.25F));
    label.shadow = true;
    canvas.text(figure->value, {x, y - value.size / 2}, value);
    canvas.text(figure->label, {x, y - value.size - 9}, label);
    y -= value.size + 29;
  }
}

void draw_statistics(Canvas& canvas, const tetris::World& world, const BoardStyle& style) {
  const tetris::Stats& stats = world.stats;
  const bool timed = world.config.goal == tetris::Goal::ticks;
  const bool hurry = world.in_overtime() || (timed && world.remaining() < 10 * ticks_per_second);
  const std::array<Statistic, 5> figures{{{"FAULTS", format_count(stats.finesse_faults)},
                                          {"KEYS / PIECE", keys_per_piece(stats)},
                                          {"ATTACK / MIN", attack_per_minute(stats)},
                                          {"PIECES / S", pieces_per_second(stats)},
                                          {timed                 ? "TIME LEFT"
                                           : world.in_overtime() ? "OVERTIME"
                                                                 : "TIME",
                                           format_time(timed ? world.remaining() : stats.ticks)}}};
  draw_figures(canvas, figures, -side_gap - 4, Align::right, hurry ? palette::danger : palette::text);
  draw_figures(canvas, style.goal, well.right() + side_gap + 4, Align::left, palette::gold);
}

void draw_back_to_back(Canvas& canvas, const tetris::World& world, Trim trim) {
  if (world.chain.back_to_back < 1 || world.over() || trim == Trim::bare) return;
  const bool full = trim == Trim::full;
  const Rect tag = full ? Rect{-side_gap - 124, 114, 124, 28} : Rect{-side_gap - 70, 94, 70, 28};
  canvas.rounded(tag, control_radius, palette::gold, palette::gold.darker(0.2F));
  canvas.text(fmt::format("B2B{}×{}", full ? " " : "", world.chain.back_to_back), tag.centre(),
              bold_style(full ? 19 : 17, Align::centre, palette::night));
}

void draw_verdict(Canvas& canvas, const tetris::World& world, const BoardStyle& style) {
  const bool lost = world.status == tetris::Status::lost;
  std::string verdict = lost ? "TOP OUT" : world.config.goal == tetris::Goal::ticks ? "TIME" : "FINISH";
  Color color = lost ? palette::danger : palette::gold;
  if (style.left) std::tie(verdict, color) = std::pair("LEFT", palette::muted);
  if (style.place > 0)
    std::tie(verdict, color) = std::pair(format_place(style.place), place_color(style.place));
  const Rect band = Rect::around(well.at(0.5F, 0.45F), {well.width, 104});
  canvas.fill(well, palette::night.alpha(0.35F));
  canvas.fill(band, palette::night.alpha(0.88F));
  for (const float y : {band.y, band.bottom()})
    canvas.fill({0, y, well.width, canvas.whole_pixels(2)}, color);
  canvas.text(verdict, band.centre(), bold_style(style.place > 0 ? 76 : 54, Align::centre, color));
}

}  // namespace

void BoardView::draw_well(Canvas& canvas, const BoardStyle& style) const {
  const float alarm = danger_ * (0.65F + 0.35F * pulse(style.time_s, 1.6F));
  // Only the floor has the player's colour, because red walls mean danger.
  const Color rim = mix(rgb(0xC4CEFF), palette::danger, danger_);
  const Color aura =
      effects_.aura().alpha(0.6F).over(mix(rgb(0x6C84FF).alpha(0.16F), palette::danger.alpha(0.5F), alarm));
  canvas.shadow(well.grown(4), 30, aura.additive());
  canvas.gradient(well, mix(palette::night, palette::danger, 0.28F * alarm).alpha(0.92F),
                  palette::night.alpha(0.95F));
  const float hairline = 1 / canvas.pixels_per_unit();
  const Color grid = white.alpha(0.055F);
  for (int x = 1; x < tetris::board_width; ++x)
    canvas.fill({cell_box({x, 0}).x, 0, hairline, well.height}, grid);
  for (int y = 0; y < tetris::visible_rows; ++y)
    canvas.fill({0, cell_box({0, y}).y, well.width, hairline}, grid);
  const float wall = canvas.whole_pixels(2.6F);
  for (const float x : {-wall, well.right()})
    canvas.gradient({x, 0, wall, well.height}, rim.alpha(0.45F), rim);
  canvas.fill({-wall, well.bottom(), well.width + 2 * wall, 2 * wall}, style.accent);
}

void BoardView::draw(Canvas& canvas, const tetris::World& world, const BoardStyle& style, float elapsed_s) {
  effects_.advance(elapsed_s);
  const bool ended = world.over() || style.left || style.place > 0;
  danger_ = mix(danger_, world.in_danger() && !ended ? 1 : 0, chase(8, elapsed_s));
  ended_ = ended ? saturate(ended_ + 2 * elapsed_s) : 0;

  if (style.trim == Trim::full) {
    draw_statistics(canvas, world, style);
    effects_.draw_names(canvas, {-side_gap - 4, 172}, Align::right, style.options);
  }
  if (style.trim != Trim::bare) draw_hold_and_previews(canvas, world, style);
  draw_back_to_back(canvas, world, style.trim);

  const auto saved = canvas.save();
  const float pixel = 1 / canvas.pixels_per_unit();
  canvas.translate({0, std::round(effects_.recoil().y / pixel) * pixel});
  draw_well(canvas, style);
  draw_garbage_meter(canvas, world);
  if (const auto progress = goal_progress(world)) draw_goal_meter(canvas, saturate(*progress));
  effects_.draw_behind_blocks(canvas);
  const bool greying = world.status == tetris::Status::lost || style.left;
  draw_stack(canvas, world.stack, greying ? static_cast<int>(ended_ * 24) : 0, style.options.patterns);
  if (!ended) draw_falling(canvas, world, style.options.patterns);
  effects_.draw_over_blocks(canvas, style.options);
  if (style.trim != Trim::full)
    effects_.draw_names(canvas, well.at(0.5F, 0.1F), Align::centre, style.options);
  canvas.fade(smooth(ended_));
  if (ended) draw_verdict(canvas, world, style);
}

}  // namespace stackrun::views
