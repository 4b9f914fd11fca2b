#include "client/platform/desktop/system_fonts.hpp"

#include <map>
#include <span>
#include <stdexcept>

#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include FT_FREETYPE_H

namespace stackrun::platform {
namespace {

using FontSet = std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)>;

const FcChar8* as_fontconfig(const std::string& text) {
  return reinterpret_cast<const FcChar8*>(text.c_str());
}

/// Best match first, leaving out fonts that add no character.
FontSet fonts_like(const std::string& family, int weight) {
  FcPattern* wanted = FcPatternCreate();
  FcPatternAddString(wanted, FC_FAMILY, as_fontconfig(family));
  FcPatternAddInteger(wanted, FC_WEIGHT, weight);
  FcPatternAddBool(wanted, FC_OUTLINE, FcTrue);
  FcConfigSubstitute(nullptr, wanted, FcMatchPattern);
  FcDefaultSubstitute(wanted);
  FcResult result{};
  FontSet sorted(FcFontSort(nullptr, wanted, FcTrue, nullptr, &result), FcFontSetDestroy);
  FcPatternDestroy(wanted);
  if (!sorted || sorted->nfont == 0) {
    throw std::runtime_error("No font is installed. Install the font \"" + family + "\".");
  }
  return sorted;
}

FcPattern* first_with(const FontSet& fonts, char32_t character) {
  for (FcPattern* font : std::span(fonts->fonts, fonts->nfont)) {
    FcCharSet* characters = nullptr;
    FcPatternGetCharSet(font, FC_CHARSET, 0, &characters);
    if (characters != nullptr && FcCharSetHasChar(characters, character)) return font;
  }
  return nullptr;
}

Image coverage_image(const FT_Bitmap& bitmap) {
  Image image{static_cast<int>(bitmap.width), static_cast<int>(bitmap.rows), {}};
  image.pixels.reserve(image.width * image.height);
  for (int y = 0; y < image.height; ++y) {
    for (const std::uint8_t cover : std::span(bitmap.buffer + y * bitmap.pitch, bitmap.width)) {
      image.pixels.push_back({cover, cover, cover, cover});
    }
  }
  return image;
}

}  // namespace

struct SystemFonts::Faces {
  explicit Faces(const std::string& family)
      : regular(fonts_like(family, FC_WEIGHT_REGULAR)), bold(fonts_like(family, FC_WEIGHT_BOLD)) {
    if (FT_Init_FreeType(&library) != 0) throw std::runtime_error("FreeType could not start.");
  }
  ~Faces() { FT_Done_FreeType(library); }

  /// Null if the font's file cannot be read.
  FT_Face open(FcPattern* font) {
    const auto [entry, is_new] = opened.try_emplace(font, nullptr);
    FcChar8* file = nullptr;
    if (is_new && FcPatternGetString(font, FC_FILE, 0, &file) == FcResultMatch) {
      int index = 0;
      FcPatternGetInteger(font, FC_INDEX, 0, &index);
      FT_New_Face(library, reinterpret_cast<const char*>(file), index, &entry->second);
    }
    return entry->second;
  }

  FontSet regular;
  FontSet bold;
  FT_Library library = nullptr;
  std::map<FcPattern*, FT_Face> opened;  ///< The library owns them.
};

SystemFonts::SystemFonts(const std::string& family)
    : family_(family), faces_(std::make_unique<Faces>(family)) {}
SystemFonts::~SystemFonts() = default;

bool SystemFonts::has_family() const {
  FcChar8* found = nullptr;
  return FcPatternGetString(faces_->regular->fonts[0], FC_FAMILY, 0, &found) == FcResultMatch &&
         FcStrCmpIgnoreCase(found, as_fontconfig(family_)) == 0;
}

bool SystemFonts::covers(char32_t character) const {
  return first_with(faces_->regular, character) != nullptr;
}

GlyphImage SystemFonts::render(char32_t character, int size_px, bool bold) {
  const FontSet& fonts = bold ? faces_->bold : faces_->regular;
  FcPattern* font = first_with(fonts, character);
  FT_Face face = faces_->open(font != nullptr ? font : fonts->fonts[0]);
  if (face == nullptr || FT_Set_Pixel_Sizes(face, 0, size_px) != 0 ||
      FT_Load_Char(face, character, FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0 ||
      face->glyph->bitmap.pixel_mode != FT_PIXEL_MODE_GRAY) {
    return {};
  }
  const FT_GlyphSlotRec& glyph = *face->glyph;
  return {coverage_image(glyph.bitmap),
          {glyph.bitmap_left, -glyph.bitmap_top},
          std::round(static_cast<float>(glyph.advance.x) / 64)};
}

}  // namespace stackrun::platform
