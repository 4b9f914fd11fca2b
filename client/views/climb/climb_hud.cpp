// The HUD around a Climb well.
#include <fmt/format.h>

#include "client/views/animation.hpp"
#include "client/views/climb/climb_art.hpp"
#include "client/views/climb/climb_well_view.hpp"
#include "client/views/tetris/board_parts.hpp"

namespace stackrun::views {
namespace {

/// One segment for each row that the lift can still rise.
void draw_charge(Canvas& canvas, const climb::Well& state) {
  constexpr float pitch = cell_side * climb::lift_call_rows / climb::max_charge;
  for (int row = 0; row < climb::max_charge; ++row) {
    const Rect segment{-19, well.bottom() - pitch * static_cast<float>(row + 1), 11, pitch - 3};
    const bool lit = row < state.charge;
    if (lit) canvas.shadow(segment, 6, palette::good.alpha(0.35F).additive());
    canvas.rounded(segment, 2, lit ? palette::good : palette::night.alpha(0.75F));
  }
}

/// Who builds and who runs, on the right beneath the previews.
void draw_team_names(Canvas& canvas, const WellFrame& well_frame, float width) {
  Vec2 at{well.right() + side_gap + 2,
          well.bottom() - 52 - 22 * static_cast<float>(well_frame.state.climbers.size())};
  const auto line = [&](std::string_view text, TextStyle style, float height) {
    style.max_width = width;
    style.shadow = true;
    canvas.text(text, at, style);
    at.y += height;
  };
  const auto name = [&](int player) {
    line(well_frame.name(player),
         bold_style(18, Align::left, well_frame.color().lighter(well_frame.frame.is_own(player) ? 1 : 0.3F)),
         22);
  };
  line("BUILDS", caption_style(), 19);
  name(well_frame.state.builder);
  at.y += 8;
  line("RUNS", caption_style(), 19);
  for (const climb::Climber& climber : well_frame.state.climbers) name(climber.player);
}

/// The banner text of a well once its round is decided or its team is out.
std::pair<std::string, Color> result_text(const WellFrame& well_frame) {
  switch (well_frame.state.status) {
    case climb::WellStatus::deserted: return {"LEFT", palette::muted};
    case climb::WellStatus::drowned:
      if (well_frame.goal_row > 0) return {"DROWNED", palette::danger};
      return {fmt::format("{} ROWS", well_frame.state.best_row), palette::gold};
    case climb::WellStatus::summit: return {"SUMMIT", palette::gold};
    case climb::WellStatus::climbing: break;
  }
  const int place = well_frame.frame.place(well_frame.state.builder);
  return {place > 0 ? format_place(place) : "", place_color(place)};
}

}  // namespace

void draw_well_hud(Canvas& canvas, const WellFrame& well_frame) {
  const climb::Well& state = well_frame.state;
  draw_charge(canvas, state);
  if (well_frame.detail == BoardDetail::minimal) {
    TextStyle style = bold_style(28, Align::centre, well_frame.color().lighter(0.35F));
    style.max_width = well.width;
    style.shadow = true;
    canvas.text(fmt::format("{}  ·  {}", state.best_row, well_frame.name(state.builder)),
                well.at(0.5F, 0) - Vec2{0, 86}, style);
    return;
  }
  draw_hold_and_previews(canvas, state.game,
                         {.detail = well_frame.detail, .options = well_frame.frame.options});
  draw_team_names(canvas, well_frame, -board_bounds(well_frame.detail).x - side_gap - 4);
  const bool full = well_frame.detail == BoardDetail::full;
  const std::string goal = well_frame.goal_row > 0 && full ? fmt::format(" / {}", well_frame.goal_row) : "";
  const std::array<Statistic, 3> statistics{{{"TIME", format_seconds(state.game.stats.ticks)},
                                             {full ? "LIFT CHARGE" : "CHARGE", format_count(state.charge)},
                                             {"HEIGHT", format_count(state.best_row) + goal}}};
  draw_stat_column(canvas, statistics, -side_gap - 6, Align::right, palette::gold);
}

void draw_well_banner(Canvas& canvas, const WellFrame& well_frame) {
  const climb::Well& state = well_frame.state;
  const auto [result, color] = result_text(well_frame);
  if (!result.empty()) return draw_banner(canvas, result, 52, color);
  std::string advice;
  Color advice_color = palette::good;
  if (state.submerged_ticks > 0) {
    const int seconds = (climb::drowning_ticks - state.submerged_ticks) / ticks_per_second + 1;
    advice = fmt::format("BUILD ABOVE THE LAVA  {}", seconds);
    advice_color = palette::gold;
  } else if (state.charge == 0 && state.lift_called() && well_frame.detail != BoardDetail::minimal) {
    advice = "LINES AND GEMS FEED THE LIFT";
  }
  if (advice.empty()) return;
  const Rect plate = Rect::around({well.centre().x, well.bottom() + 36}, {well.width - 12, 28});
  draw_plate(canvas, plate);
  canvas.text(advice, plate.centre(), bold_style(16, Align::centre, advice_color));
}

}  // namespace stackrun::views
