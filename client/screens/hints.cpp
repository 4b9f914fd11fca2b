#include "client/screens/hints.hpp"

#include <fmt/format.h>

#include "client/screens/controller.hpp"
#include "client/screens/page.hpp"
#include "common/modes/catalog.hpp"

namespace stackrun::screens {
namespace {

constexpr float hint_line_height = 32;

/// Cuts a line off the bottom of `area`. `fill` cuts what it draws off the left of the line.
void draw_centred_line(Canvas& canvas, Rect& area, const std::function<void(Rect& line)>& fill) {
  const Rect strip = cut_bottom(area, hint_line_height, 0);
  // It is measured by drawing it out of sight.
  Rect line{0, -100, 2 * strip.width, strip.height};
  fill(line);
  const Rect box = Rect::around(strip.centre(), {line.x - hint_spacing, strip.height});
  canvas.rounded(inset(box.grown(-1), -12), views::control_radius, palette::night.alpha(0.97F));
  line = {box.origin(), {2 * strip.width, strip.height}};
  fill(line);
}

void draw_line(Canvas& canvas, Rect& line, const Context& context, const modes::Setup& setup, Group group,
               int layout) {
  using enum Action;
  const auto key = [&](Action action) { return context.key_for(action, layout); };
  if (group == Group::tetris) {
    draw_hint(canvas, line, {key(shift_left), key(shift_right)}, "Move");
    draw_hint(canvas, line, {key(turn_cw), key(turn_ccw), key(turn_half)}, "Rotate");
    draw_hint(canvas, line, {key(soft_drop)}, "Soft drop");
    draw_hint(canvas, line, {key(hard_drop)}, "Hard drop");
    draw_hint(canvas, line, {key(hold)}, "Hold");
    if (setup.mode == &modes::practice) draw_hint(canvas, line, {key(undo)}, "Undo");
    if (setup.mode->min_players == 1 && setup.seats.size() <= 1)
      draw_hint(canvas, line, {key(restart)}, "Restart");
    if (setup.mode == &modes::royale) {
      draw_hint(canvas, line, {key(aim_random), key(aim_knockouts), key(aim_badges), key(aim_attackers)},
                "Aim");
    }
  } else if (setup.mode->game == modes::Game::climb) {
    draw_hint(canvas, line, {key(run_left), key(run_right)}, "Run");
    draw_hint(canvas, line, {key(jump)}, "Jump");
    draw_hint(canvas, line, {key(look_up), key(dash)}, "Dash up");
    draw_hint(canvas, line, {key(look_down)}, "Point");
    if (layout == 0) draw_hint(canvas, line, {key(restart)}, "Stuck");
  } else {
    draw_hint(canvas, line, {key(run_left), key(run_right)}, "Run");
    draw_hint(canvas, line, {key(jump)}, "Jump");
    if (setup.rules.tuning == 0) draw_hint(canvas, line, {key(dash)}, "Dash");
    if (setup.mode->clock == modes::Clock::player) draw_hint(canvas, line, {key(restart)}, "Retry");
    if (setup.mode->clock == modes::Clock::room && layout <= 1)
      draw_hint(canvas, line, {"Mouse"}, "Drag crates");
  }
}

}  // namespace

int& hints_left(settings::Settings& settings, const modes::Mode& mode) {
  if (mode.game == modes::Game::climb) return settings.climb_hints_left;
  return mode.game == modes::Game::tetris ? settings.tetris_hints_left : settings.platformer_hints_left;
}

int hint_lines(settings::Settings& settings, const modes::Mode& mode, int own_seats) {
  return hints_left(settings, mode) > 0 ? own_seats : 0;
}

Rect match_area(const Context& context, int hint_lines) {
  Rect area = context.area;
  cut_bottom(area, hint_line_height * static_cast<float>(hint_lines), 0);
  return area;
}

void draw_controls(Canvas& canvas, Rect line, const Context& context, const modes::Setup& setup) {
  draw_line(canvas, line, context, setup,
            setup.mode->game == modes::Game::tetris ? Group::tetris : Group::platformer, 0);
}

void draw_control_hints(Canvas& canvas, Rect area, const Context& context, const modes::Setup& setup,
                        std::span<const Group> groups) {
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

void draw_watching_hint(Canvas& canvas, Rect area, const Context& context, std::string_view name) {
  draw_centred_line(canvas, area, [&](Rect& line) {
    cut_left(line, label(canvas, line, fmt::format("Watching {}", name), bold_style(type_size::small)), 28);
    draw_hint(canvas, line, {context.key_for(Action::menu_left), context.key_for(Action::menu_right)},
              "Follow");
    draw_hint(canvas, line, {context.key_for(Action::pause)}, "Menu");
  });
}

}  // namespace stackrun::screens
