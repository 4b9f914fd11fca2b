// The canvas's text: glyphs, measuring, cutting and wrapping.
#include <limits>

#include "client/platform/canvas.hpp"
#include "client/platform/shaping.hpp"
#include "client/platform/utf8.hpp"

namespace stackrun::platform {
namespace {

constexpr float max_glyph_px = 320;
constexpr float capital_height = 0.65F;
constexpr float unlimited = std::numeric_limits<float>::max();
constexpr std::string_view ellipsis = "…";

}  // namespace

Canvas::Pen Canvas::pen_for(const TextStyle& style) const {
  const float wanted_px = std::max(1.0F, std::round(style.size * pixels_per_unit()));
  const float size_px = std::min(wanted_px, max_glyph_px);
  return {static_cast<int>(size_px), style.bold, std::round(style.tracking * size_px),
          style.zoom * wanted_px / size_px / pixels_per_unit()};
}

const Canvas::Glyph& Canvas::glyph(char32_t character, const Pen& pen) {
  const char32_t shown = std::max(character, U' ');
  const auto [entry, is_new] =
      glyphs_.try_emplace(std::uint64_t{shown} << 16 | pen.size_px << 1 | int{pen.bold});
  if (is_new) {
    const GlyphImage made = fonts_.render(shown, pen.size_px, pen.bold);
    entry->second = {atlas_.add(made.image), made.bearing_px, made.advance_px};
  }
  return entry->second;
}

const std::optional<Canvas::Glyph>& Canvas::shaped_glyph(std::string_view utf8, const Pen& pen) {
  const auto [entry, is_new] = shaped_glyphs_.try_emplace({pen.size_px, pen.bold, std::string(utf8)});
  if (const std::optional<GlyphImage> made =
          is_new ? fonts_.shape(utf8, pen.size_px, pen.bold) : std::nullopt)
    entry->second = {atlas_.add(made->image), made->bearing_px, made->advance_px};
  return entry->second;
}

/// Letters that are shaped together count as one glyph, which is cut short where it is wider than `room_px`.
const Canvas::Glyph& Canvas::take_glyph(std::string_view& utf8, const Pen& pen, float room_px) {
  const float widest_px = std::min(room_px, 0.5F * Atlas::width);
  for (std::size_t size = shaped_size(utf8); size > 0;) {
    const std::optional<Glyph>& shaped = shaped_glyph(utf8.substr(0, size), pen);
    if (!shaped) break;
    const std::size_t shorter =
        shaped->advance_px <= widest_px
            ? 0
            : shaped_size(utf8,
                          static_cast<std::size_t>(std::max(0.0F, size * widest_px / shaped->advance_px)));
    if (shorter == 0) {
      utf8.remove_prefix(size);
      return *shaped;
    }
    size = shorter;
  }
  return glyph(take_character(utf8), pen);
}

Canvas::Run Canvas::longest_run(std::string_view utf8, const Pen& pen, float limit_px) {
  Run run;
  for (std::string_view rest = utf8; !rest.empty();) {
    const float gap_px = run.text.empty() ? 0 : pen.tracking_px;
    const float width_px =
        run.width_px + gap_px + take_glyph(rest, pen, limit_px - run.width_px - gap_px).advance_px;
    if (width_px > limit_px) break;
    run = {utf8.substr(0, utf8.size() - rest.size()), width_px};
  }
  return run;
}

void Canvas::add_run(std::string_view utf8, Vec2 baseline, const Pen& pen, Color color) {
  Vec2 cursor = snapped({baseline, {}}).origin();
  while (!utf8.empty()) {
    const Glyph& next = take_glyph(utf8, pen, unlimited);
    if (next.texels.width > 0) {
      const Rect area{cursor + next.bearing_px * pen.units_per_px, next.texels.size() * pen.units_per_px};
      add_textured(area.grown(pen.units_per_px), next.texels.grown(1), color);
    }
    cursor.x += (next.advance_px + pen.tracking_px) * pen.units_per_px;
  }
}

float Canvas::text(std::string_view utf8, Vec2 at, const TextStyle& style) {
  if (style.zoom <= 0) return 0;
  const Pen pen = pen_for(style);
  // Half a pixel of slack lets text fit a width that was measured from it.
  const float limit_px = style.max_width > 0 ? style.max_width / pen.units_per_px + 0.5F : unlimited;
  Run body = longest_run(utf8, pen, limit_px);
  Run tail;
  if (body.text.size() < utf8.size()) {
    tail = longest_run(ellipsis, pen, limit_px);
    body = longest_run(utf8, pen, limit_px - tail.width_px);
  }
  const float width = (body.width_px + tail.width_px) * pen.units_per_px;
  const float before = style.align == Align::left ? 0 : style.align == Align::centre ? width / 2 : width;
  const Vec2 start{at.x - before, at.y + style.size * style.zoom * capital_height / 2};
  const auto add = [&](Vec2 baseline, Color color) {
    add_run(body.text, baseline, pen, color);
    if (!tail.text.empty())
      add_run(tail.text, baseline + Vec2{body.width_px * pen.units_per_px, 0}, pen, color);
  };
  if (style.shadow) add(start + Vec2{0, whole_pixels(style.size / 16)}, black.alpha(0.6F * style.color.a));
  add(start, style.color);
  return width;
}

float Canvas::text_width(std::string_view utf8, const TextStyle& style) {
  const Pen pen = pen_for(style);
  return longest_run(utf8, pen, unlimited).width_px * pen.units_per_px;
}

std::vector<std::string_view> Canvas::wrap(std::string_view utf8, float width, const TextStyle& style) {
  const Pen pen = pen_for(style);
  std::vector<std::string_view> lines;
  while (!utf8.empty()) {
    const std::string_view paragraph = utf8.substr(0, utf8.find('\n'));
    std::size_t end = longest_run(paragraph, pen, width / pen.units_per_px).text.size();
    if (end < paragraph.size()) {
      std::string_view after_first = paragraph;
      take_character(after_first);
      const std::size_t space = paragraph.rfind(' ', end);
      end = space != std::string_view::npos ? space : std::max(end, paragraph.size() - after_first.size());
    }
    lines.push_back(utf8.substr(0, end));
    utf8.remove_prefix(end);
    if (utf8.starts_with(' ') || utf8.starts_with('\n')) utf8.remove_prefix(1);
  }
  return lines;
}

}  // namespace stackrun::platform
