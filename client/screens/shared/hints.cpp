#include "client/screens/shared/hints.hpp"

#include <fmt/format.h>

#include "client/games/game_traits.hpp"
#include "client/screens/page.hpp"
#include "client/screens/shared/key_tracker.hpp"

namespace stackrun::screens {
namespace {

/// Cuts a line off the bottom of `area`. `fill` cuts what it draws off the left of the line.
void draw_centred_line(Canvas& canvas, Rect& area, const std::function<void(Rect& line)>& fill) {
  const Rect strip = cut_bottom(area, hint_line_height, 0);
  // The line is measured by drawing it outside the window.
  Rect line{0, -100, 2 * strip.width, strip.height};
  fill(line);
  const Rect box = Rect::around(strip.centre(), {line.x - hint_spacing, strip.height});
  canvas.rounded(inset(box.grown(-1), -12), views::control_radius, palette::night.alpha(0.97F));
  line = {box.origin(), {2 * strip.width, strip.height}};
  fill(line);
}

void draw_line(Canvas& canvas, Rect& line, const ScreenContext& context, const modes::Setup& setup,
               Group group, int layout) {
  if (context.using_touch) return;
  for (const games::ControlHint& hint : games::traits_of(*setup.mode).hints(setup, group, layout)) {
    std::vector<std::string_view> keys;
    keys.reserve(hint.actions.size());
    for (const Action action : hint.actions) keys.push_back(context.key_for(action, layout));
    if (keys.empty()) keys = {"Mouse"};
    draw_hint(canvas, line, keys, hint.label);
  }
}

int hinted_matches_left(const settings::Settings& settings, const modes::Mode& mode) {
  const auto counted = settings.hints_left.find(mode.game);
  return counted != settings.hints_left.end() ? counted->second : games::traits_of(mode).hinted_matches;
}

}  // namespace

void count_hinted_match(settings::Settings& settings, const modes::Mode& mode) {
  const int left = hinted_matches_left(settings, mode);
  settings.hints_left[mode.game] = std::max(0, left - 1);
}

int hint_lines(const settings::Settings& settings, const modes::Mode& mode, int own_seats) {
  return hinted_matches_left(settings, mode) > 0 ? own_seats : 0;
}

void draw_controls(Canvas& canvas, Rect line, const ScreenContext& context, const modes::Setup& setup) {
  draw_line(canvas, line, context, setup, games::traits_of(*setup.mode).main_keys, 0);
}

void draw_control_hints(Canvas& canvas, Rect area, const ScreenContext& context, const modes::Setup& setup,
                        std::span<const Group> groups) {
  if (context.using_touch) return;
  const auto seats = static_cast<int>(groups.size());
  for (int seat = seats - 1; seat >= 0; --seat) {
    draw_centred_line(canvas, area, [&](Rect& line) {
      if (seats > 1) {
        label(canvas, cut_left(line, 150), fmt::format("PLAYER {} · PAD {}", seat + 1, seats - seat),
              caption_style());
      }
      draw_line(canvas, line, context, setup, groups[seat], layout_of(seat, seats));
      if (seats == 1) draw_hint(canvas, line, {context.key_for(Action::pause)}, "Menu");
    });
  }
}

void draw_watching_hint(Canvas& canvas, Rect area, const ScreenContext& context, std::string_view name) {
  draw_centred_line(canvas, area, [&](Rect& line) {
    cut_left(line, label(canvas, line, fmt::format("Watching {}", name), bold_style(type_size::small)), 28);
    if (context.using_touch) cut_left(line, label(canvas, line, "Tap for another", note_style), hint_spacing);
    draw_hint(canvas, line, {context.key_for(Action::menu_left), context.key_for(Action::menu_right)},
              "Follow");
    draw_hint(canvas, line, {context.key_for(Action::pause)}, "Menu");
  });
}

}  // namespace stackrun::screens
