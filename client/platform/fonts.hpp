// The interface through which a platform supplies glyphs: one family, with fallbacks for what it lacks.
#pragma once

#include <optional>
#include <string>

#include "client/platform/atlas.hpp"

namespace stackrun::platform {

struct GlyphImage {
  Image image;
  Vec2 bearing_px;  ///< From the pen, on the baseline, to the image's top left.
  float advance_px = 0;
};

class Fonts {
 public:
  virtual ~Fonts() = default;

  /// The preferred family.
  virtual const std::string& family() const = 0;
  /// False if the family is not installed, so that a fallback is used.
  virtual bool has_family() const = 0;
  /// Whether any font has the character. One that none has is drawn as a box.
  virtual bool covers(char32_t character) const = 0;
  virtual GlyphImage render(char32_t character, int size_px, bool bold) = 0;
  /// Letters that join, combine or run from right to left, as one image. None if these fonts cannot shape
  /// text.
  virtual std::optional<GlyphImage> shape(std::string_view /*utf8*/, int /*size_px*/, bool /*bold*/) {
    return std::nullopt;
  }
};

}  // namespace stackrun::platform
