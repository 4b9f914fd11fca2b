// The page's font, with the browser's own for what it lacks. The browser draws and shapes the letters.
#pragma once

#include "client/platform/fonts.hpp"

namespace stackrun::platform {

class BrowserFonts final : public Fonts {
 public:
  const std::string& family() const override { return family_; }
  /// The page does not start without it.
  bool has_family() const override { return true; }
  /// A browser does not tell, and draws its own box.
  bool covers(char32_t /*character*/) const override { return true; }
  GlyphImage render(char32_t character, int size_px, bool bold) override;
  std::optional<GlyphImage> shape(std::string_view utf8, int size_px, bool bold) override;

 private:
  std::string family_ = "Play";
};

}  // namespace stackrun::platform
