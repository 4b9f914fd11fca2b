#include "client/widgets/layout.hpp"

namespace stackrun::widgets {
namespace {

constexpr Vec2 least_upright{400, 340};
constexpr Vec2 least_sideways{700, 340};
/// An upright tablet has a phone's layout, drawn larger.
constexpr float widest_upright = 560;
constexpr float finger_css_px = 44;
/// With a mouse, an upright window that is narrower than this is laid out like a phone.
constexpr float narrow_window_css_px = 640;

float menu_scale(Vec2 window_px, float zoom, const Display& display) {
  const float desktop = views::fit_scale(window_px);
  const bool upright = window_px.x < window_px.y;
  if (!display.touch && !(upright && window_px.x < narrow_window_css_px * display.pixel_density))
    return desktop * zoom;
  const float largest =
      views::fit_scale(window_px, window_px.x < 1.3F * window_px.y ? least_upright : least_sideways);
  const float wanted = std::max(finger_css_px / row_height * display.pixel_density,
                                upright ? window_px.x / widest_upright : desktop);
  return std::min(largest, std::min(largest, wanted) * zoom);
}

}  // namespace

Rect begin_menu_frame(views::Canvas& canvas, Vec2 window_px, int scale_percent, const Display& display) {
  const float scale = std::max(0.1F, menu_scale(window_px, static_cast<float>(scale_percent) / 100, display));
  canvas.begin_frame(window_px);
  canvas.scale(scale);
  return {{}, window_px / scale};
}

}  // namespace stackrun::widgets
