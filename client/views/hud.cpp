#include "client/views/hud.hpp"

#include "client/views/animation.hpp"
#include "common/core/tick.hpp"

namespace stackrun::views {

void draw_countdown(Canvas& canvas, Vec2 centre, double clock_ticks, const ViewOptions& options) {
  constexpr float go_s = 0.5F;
  const auto seconds = static_cast<float>(clock_ticks / ticks_per_second);
  if (seconds >= go_s) return;
  const bool go = seconds >= 0;
  const float age_s = fraction(seconds);
  const auto saved = canvas.save();
  if (go) {
    canvas.fade(1 - smooth(age_s / go_s));
  } else {
    canvas.circle(centre, 66, palette::night.alpha(0.75F));
    canvas.ring(centre, 66, 5, white.alpha(0.12F));
    canvas.ring(centre, 66, 5, palette::accent, 1 - age_s);
  }
  TextStyle style = bold_style(92, Align::centre, go ? palette::gold : palette::text);
  style.shadow = true;
  if (!options.reduced_motion) style.zoom = go ? 1 + age_s : 1.4F - 0.4F * ease_out(age_s * 5);
  canvas.text(go ? "GO!" : std::to_string(-floor_int(seconds)), centre, style);
}

void draw_plate(Canvas& canvas, const Rect& area) {
  canvas.rounded(area, control_radius, palette::night.alpha(0.82F));
}

float Callout::opacity() const { return showing() ? saturate((life_s - age_s) / 0.35F) : 0; }

void Callout::draw(Canvas& canvas, Vec2 at, TextStyle style, const ViewOptions& options) const {
  if (!showing()) return;
  const float settling = options.reduced_motion ? 0 : 1 - ease_out(age_s * 5);
  style.color = color.lighter(settling).alpha(opacity());
  style.zoom = 1 + 0.35F * settling;
  style.shadow = true;
  canvas.text(text, at, style);
}

}  // namespace stackrun::views
