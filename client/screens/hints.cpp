#include "client/screens/hints.hpp"

#include <fmt/core.h>

#include "client/screens/controller.hpp"
#include "client/screens/page.hpp"
#include "common/modes/catalog.hpp"

namespace stackrun::screens {
namespace {

void draw_line(Canvas& canvas, Rect& line, const Context& context, const modes::Setup& setup, Group group,
               int layout) {
  using enum Action;
  const auto key = [&](Action action) { return context.key_for(action, layout); };
  if (group == Group::tetris) {
    draw_hint(canvas, line, {key(shift_left), key(shift_right)}, "Move");
    draw_hint(canvas, line, {key(turn_cw), key(turn_ccw)}, "Rotate");
    draw_hint(canvas, line, {key(soft_drop)}, "Soft drop");
    draw_hint(canvas, line, {key(hard_drop)}, "Hard drop");
    draw_hint(canvas, line, {key(hold)}, "Hold");
    if (setup.mode == &modes::practice) draw_hint(canvas, line, {key(undo)}, "Undo");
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

void draw_controls(Canvas& canvas, Rect line, const Context& context, const modes::Setup& setup) {
  draw_line(canvas, line, context, setup,
            setup.mode->game == modes::Game::tetris ? Group::tetris : Group::platformer, 0);
}

void draw_control_hints(Canvas& canvas, const Context& context, const modes::Setup& setup,
                        std::span<const Group> groups) {
  const auto seats = static_cast<int>(groups.size());
  Rect area = context.area.grown(-4);
  for (int seat = seats - 1; seat >= 0; --seat) {
    const auto lay_out = [&](Rect line) {
      if (seats > 1) {
        label(canvas, cut_left(line, 150), fmt::format("PLAYER {} · PAD {}", seat + 1, seats - seat),
              caption_style());
      }
      draw_line(canvas, line, context, setup, groups[seat], layout_of(seat, seats));
      if (seats == 1) draw_hint(canvas, line, {context.key_for(Action::pause)}, "Menu");
      return line.x;
    };
    const Rect line = cut_bottom(area, 32, 2);
    // It is measured by drawing it out of sight.
    const float width = lay_out({0, -100, 2 * line.width, line.height}) - 22;
    const Rect box = Rect::around(line.centre(), {width, line.height});
    canvas.rounded(inset(box, -12), views::control_radius, palette::night.alpha(0.85F));
    lay_out({box.origin(), {2 * line.width, line.height}});
  }
}

}  // namespace stackrun::screens
