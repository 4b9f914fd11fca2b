#include "client/screens/match/touch_button_art.hpp"

namespace stackrun::screens {
namespace {

void draw_arrowhead(Canvas& canvas, Vec2 centre, Vec2 direction, float size, Color color) {
  const Vec2 along = direction * size;
  const Vec2 aside{-along.y, along.x};
  canvas.polygon(
      std::array{centre + along * 0.75F, centre - along * 0.6F + aside, centre - along * 0.6F - aside},
      color);
}

/// `sense` is 1 for clockwise, or -1.
void draw_turn_arrow(Canvas& canvas, Vec2 centre, float sense, Color color) {
  constexpr float radius = 13;
  std::array<Vec2, 16> points;
  for (std::size_t index = 0; index < points.size(); ++index) {
    const Vec2 out = views::heading(views::tau * 0.05F * static_cast<float>(index));
    points[index] = centre + Vec2{sense * out.x, out.y} * radius;
  }
  canvas.polyline(points, 3.5F, color);
  draw_arrowhead(canvas, points.back() + Vec2{3 * sense, 0}, {sense, 0}, 7.5F, color);
}

std::string_view word_on(Action action) {
  switch (action) {
    case Action::turn_half: return "180";
    case Action::undo: return "Undo";
    case Action::aim_random: return "Random";
    case Action::aim_knockouts: return "KOs";
    case Action::aim_badges: return "Badges";
    case Action::aim_attackers: return "Attackers";
    default: return settings::info_of(action).label;
  }
}

void draw_symbol(Canvas& canvas, const Rect& face, Action action, Color color) {
  constexpr float size = 12;
  const Vec2 centre = face.centre();
  switch (action) {
    case Action::shift_left:
    case Action::run_left: return draw_arrowhead(canvas, centre, {-1, 0}, size, color);
    case Action::shift_right:
    case Action::run_right: return draw_arrowhead(canvas, centre, {1, 0}, size, color);
    case Action::look_up: return draw_arrowhead(canvas, centre, {0, -1}, size, color);
    case Action::soft_drop:
    case Action::look_down: return draw_arrowhead(canvas, centre, {0, 1}, size, color);
    case Action::hard_drop:
      draw_arrowhead(canvas, centre - Vec2{0, 4}, {0, 1}, size, color);
      return canvas.fill(Rect::around(centre + Vec2{0, 10}, {30, 4}), color);
    case Action::turn_cw: return draw_turn_arrow(canvas, centre, 1, color);
    case Action::turn_ccw: return draw_turn_arrow(canvas, centre, -1, color);
    case Action::pause:
      for (const int down : {-7, 0, 7}) canvas.fill(Rect::around(centre + Vec2{0, down}, {20, 3}), color);
      return;
    default:
      const TextStyle style = bold_style(face.width < 60 ? 12 : type_size::body, Align::centre, color);
      label(canvas, face, word_on(action), shrunk_to_fit(canvas, word_on(action), face.width - 2, style));
  }
}

}  // namespace

void draw_touch_button(Canvas& canvas, const Rect& area, Action action, bool pressed) {
  constexpr float radius = 14;
  const Rect face = area.grown(-3);
  const bool main = action == Action::hard_drop || action == Action::jump;
  canvas.rounded(face, radius, pressed ? palette::accent.alpha(0.85F) : palette::raised.alpha(0.5F));
  canvas.outline(face, radius, 1.5F, main ? palette::accent.alpha(0.7F) : views::white.alpha(0.25F));
  draw_symbol(canvas, face, action, pressed ? palette::night : palette::text.alpha(0.9F));
}

}  // namespace stackrun::screens
