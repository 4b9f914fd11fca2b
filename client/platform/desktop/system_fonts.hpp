// The installed fonts, found by fontconfig and rendered by FreeType.
#pragma once

#include <memory>

#include "client/platform/fonts.hpp"

namespace stackrun::platform {

class SystemFonts final : public Fonts {
 public:
  /// Throws std::runtime_error if the system has no font at all.
  explicit SystemFonts(const std::string& family = "Play");
  ~SystemFonts() override;

  const std::string& family() const override { return family_; }
  bool has_family() const override;
  bool covers(char32_t character) const override;
  GlyphImage render(char32_t character, int size_px, bool bold) override;

 private:
  struct Faces;
  std::string family_;
  std::unique_ptr<Faces> faces_;
};

}  // namespace stackrun::platform
