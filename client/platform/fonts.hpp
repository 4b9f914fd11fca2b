// The system's fonts: one family, and behind it whichever font has a character that the family lacks.
#pragma once

#include <memory>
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
  /// Throws std::runtime_error if the system has no font at all.
  explicit Fonts(const std::string& family = "Play");
  ~Fonts();

  const std::string& family() const { return family_; }
  /// False if the family is not installed, so that another stands in for it.
  bool has_family() const;
  /// Whether any font has the character. One that none has is drawn as a box.
  bool covers(char32_t character) const;
  GlyphImage render(char32_t character, int size_px, bool bold);

 private:
  struct Faces;
  std::string family_;
  std::unique_ptr<Faces> faces_;
};

}  // namespace stackrun::platform
