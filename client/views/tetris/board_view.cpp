#include "client/views/tetris/board_view.hpp"

#include <fmt/format.h>

#include "client/views/animation.hpp"
#include "client/views/tetris/board_parts.hpp"
#include "client/views/tetris/tetris_stats.hpp"

namespace stackrun::views {
namespace {

constexpr float meter_width = 10;

/// Amber while a batch waits, and red once it can rise.
void draw_garbage_meter(Canvas& canvas, const tetris::World& world) {
  const Rect track{-meter_width - 5, 0, meter_width, well.height};
  canvas.fill(track, palette::night.alpha(0.7F));
  float bottom = track.bottom();
  for (const tetris::GarbageBatch& batch : world.garbage.pending) {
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

void draw_statistics(Canvas& canvas, const tetris::World& world, const BoardStyle& style) {
  const tetris::Stats& stats = world.stats;
  const bool timed = world.config.goal == tetris::Goal::ticks;
  const bool hurry = world.in_overtime() || (timed && world.remaining() < 10 * ticks_per_second);
  const std::array<Statistic, 5> statistics{{{"FAULTS", format_count(stats.finesse_faults)},
                                             {"KEYS / PIECE", keys_per_piece(stats)},
                                             {"ATTACK / MIN", attack_per_minute(stats)},
                                             {"PIECES / S", pieces_per_second(stats)},
                                             {timed                 ? "TIME LEFT"
                                              : world.in_overtime() ? "OVERTIME"
                                                                    : "TIME",
                                              format_time(timed ? world.remaining() : stats.ticks)}}};
  draw_stat_column(canvas, statistics, -side_gap - 4, Align::right, hurry ? palette::danger : palette::text);
  draw_stat_column(canvas, style.goal, well.right() + side_gap + 4, Align::left, palette::gold);
}

void draw_back_to_back(Canvas& canvas, const tetris::World& world, BoardDetail detail) {
  if (world.chain.back_to_back < 1 || world.over() || detail == BoardDetail::minimal) return;
  const bool full = detail == BoardDetail::full;
  const Rect tag = full ? Rect{-side_gap - 124, 114, 124, 28} : Rect{-side_gap - 70, 94, 70, 28};
  canvas.rounded(tag, control_radius, palette::gold, palette::gold.darker(0.2F));
  canvas.text(fmt::format("B2B{}×{}", full ? " " : "", world.chain.back_to_back), tag.centre(),
              bold_style(full ? 19 : 17, Align::centre, palette::night));
}

void draw_result_banner(Canvas& canvas, const tetris::World& world, const BoardStyle& style) {
  const bool lost = world.status == tetris::Status::lost;
  std::string result = lost ? "TOP OUT" : world.config.goal == tetris::Goal::ticks ? "TIME" : "FINISH";
  Color color = lost ? palette::danger : palette::gold;
  if (style.left) std::tie(result, color) = std::pair("LEFT", palette::muted);
  if (style.place > 0)
    std::tie(result, color) = std::pair(format_place(style.place), place_color(style.place));
  draw_banner(canvas, result, style.place > 0 ? 76 : 54, color);
}

}  // namespace

void BoardView::draw_well(Canvas& canvas, const BoardStyle& style) const {
  const float alarm = danger_ * (0.65F + 0.35F * pulse(style.time_s, 1.6F));
  // Only the floor has the player's colour, because red walls mean danger.
  const Color rim = mix(rgb(0xC4CEFF), palette::danger, danger_);
  const Color glow_color = effects_.glow_color().alpha(0.6F).over(
      mix(rgb(0x6C84FF).alpha(0.16F), palette::danger.alpha(0.5F), alarm));
  canvas.shadow(well.grown(4), 30, glow_color.additive());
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
  danger_ = mix(danger_, world.in_danger() && !ended ? 1 : 0, smoothing_share(8, elapsed_s));
  ended_ = ended ? saturate(ended_ + 2 * elapsed_s) : 0;

  if (style.detail == BoardDetail::full) {
    draw_statistics(canvas, world, style);
    effects_.draw_clear_names(canvas, {-side_gap - 4, 172}, Align::right, style.options);
  }
  if (style.detail != BoardDetail::minimal) draw_hold_and_previews(canvas, world, style);
  draw_back_to_back(canvas, world, style.detail);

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
  if (style.detail != BoardDetail::full)
    effects_.draw_clear_names(canvas, well.at(0.5F, 0.1F), Align::centre, style.options);
  canvas.fade(smooth(ended_));
  if (ended) draw_result_banner(canvas, world, style);
}

}  // namespace stackrun::views
