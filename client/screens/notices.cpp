#include "client/screens/notices.hpp"

#include "client/widgets/controls.hpp"

namespace stackrun::screens {
namespace {

using namespace widgets;

constexpr std::size_t max_notices = 3;
constexpr float widest_notice = 760;

void draw_notice(Canvas& canvas, Rect& area, const std::string& text, Severity severity, float opacity) {
  const float max_width = std::min(widest_notice, area.width - 56);
  const int max_lines = max_width < widest_notice ? 6 : 4;
  const TextStyle style{.size = 16, .color = palette::text, .align = Align::centre};
  const auto lines = static_cast<float>(
      std::min<std::ptrdiff_t>(max_lines, std::ssize(canvas.wrap(text, max_width, style))));
  const Vec2 size{std::min(max_width, canvas.text_width(text, style) + 2), lines * 1.4F * style.size};
  Rect inside = centred(cut_top(area, size.y, 30), size);
  const Rect box = inset(inside.grown(11), -10);
  const Color color = severity == Severity::error ? palette::danger : palette::good;
  const auto saved = canvas.save();
  canvas.fade(opacity);
  canvas.shadow(box, 12, views::black.alpha(0.4F));
  canvas.rounded(box, views::panel_radius, mix(palette::panel, color, 0.18F));
  canvas.outline(box, views::panel_radius, 1.5F, color);
  paragraph(canvas, inside, text, style, max_lines);
}

}  // namespace

void Notices::add(const std::string& text, Severity severity) {
  std::erase_if(timed_, [&](const Notice& notice) { return notice.text == text; });
  const float reading_s = std::min(12.0F, 2 + static_cast<float>(text.size()) / 20);
  timed_.push_back({text, severity, reading_s});
  if (timed_.size() > max_notices) timed_.pop_front();
}

void Notices::draw(Canvas& canvas, const Rect& area, float elapsed_s) {
  Rect rest = area.moved({0, 56});
  if (!pinned_.empty()) draw_notice(canvas, rest, pinned_, Severity::error, 1);
  for (Notice& notice : timed_) {
    notice.left_s -= elapsed_s;
    draw_notice(canvas, rest, notice.text, notice.severity, views::saturate(notice.left_s / 0.3F));
  }
  std::erase_if(timed_, [](const Notice& notice) { return notice.left_s <= 0; });
}

}  // namespace stackrun::screens
