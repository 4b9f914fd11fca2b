#include "client/platform/web/browser_fonts.hpp"

#include <span>

#include "client/platform/utf8.hpp"
#include "client/platform/web/javascript.hpp"

STACKRUN_FROM_JAVASCRIPT(void, measureText, (const char* text, int size_px, bool bold, int* box))
STACKRUN_FROM_JAVASCRIPT(void, drawMeasuredText, (void* pixels))

namespace stackrun::platform {
namespace {

GlyphImage draw_in_browser(const std::string& utf8, int size_px, bool bold) {
  std::array<int, 5> box{};
  measureText(utf8.c_str(), size_px, bold, box.data());
  const auto [left, top, width, height, advance] = box;
  GlyphImage glyph{
      {width, height, std::vector<Rgba>(width * height)}, {left, top}, static_cast<float>(advance)};
  if (!glyph.image.pixels.empty()) drawMeasuredText(glyph.image.pixels.data());
  for (Rgba& pixel : glyph.image.pixels) {
    for (std::uint8_t& channel : std::span(pixel).first<3>()) channel = channel * pixel[3] / 255;
  }
  return glyph;
}

}  // namespace

GlyphImage BrowserFonts::render(char32_t character, int size_px, bool bold) {
  return draw_in_browser(to_utf8(character), size_px, bold);
}

std::optional<GlyphImage> BrowserFonts::shape(std::string_view utf8, int size_px, bool bold) {
  return draw_in_browser(std::string(utf8), size_px, bold);
}

}  // namespace stackrun::platform
