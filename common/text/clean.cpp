#include "common/text/clean.hpp"

#include <algorithm>
#include <array>

#include <boost/locale/encoding_utf.hpp>
#include <utf8proc.h>

namespace stackrun::text {
namespace {

using boost::locale::conv::utf_to_utf;

struct Range {
  char32_t first;
  char32_t last;
};

// Stored names and passwords have been through `clean_text`, so it must keep whatever it once kept. Unicode's
// category of format characters grows with each version and includes the emoji joiner, hence this fixed list.
constexpr std::array<Range, 6> invisible_ranges = {{
    {0x00AD, 0x00AD},  // Soft hyphen.
    {0x200B, 0x200B},  // Zero-width space.
    {0x200E, 0x200F},  // Direction marks.
    {0x2028, 0x202E},  // Line and paragraph separators, direction embeddings and overrides.
    {0x2060, 0x206F},  // Word joiner, invisible operators, direction isolates.
    {0xFEFF, 0xFEFF},  // Byte-order mark.
}};

bool is_control(char32_t character) {
  return utf8proc_category(static_cast<utf8proc_int32_t>(character)) == UTF8PROC_CATEGORY_CC;
}

bool is_invisible(char32_t character) {
  return std::ranges::any_of(
      invisible_ranges, [&](Range range) { return character >= range.first && character <= range.last; });
}

/// Skips what is not valid UTF-8.
std::u32string decode(std::string_view bytes) {
  return utf_to_utf<char32_t>(bytes.data(), bytes.data() + bytes.size());
}

std::string trim_and_encode(std::u32string characters, std::size_t max_characters) {
  characters.erase(0, characters.find_first_not_of(U' '));
  characters.resize(std::min(characters.size(), max_characters));
  characters.erase(characters.find_last_not_of(U' ') + 1);
  return utf_to_utf<char>(characters);
}

}  // namespace

std::string clean_text(std::string_view text, int max_characters) {
  std::u32string characters = decode(text);
  std::erase_if(characters,
                [](char32_t character) { return is_control(character) || is_invisible(character); });
  return trim_and_encode(std::move(characters), max_characters);
}

std::string one_line(std::string_view text) {
  constexpr char32_t no_break_space = 0xA0;
  std::u32string line;
  for (const char32_t character : decode(text)) {
    const bool blank = character == U' ' || character == no_break_space || is_control(character);
    if (!blank || !line.ends_with(U' ')) line += blank ? U' ' : character;
  }
  return trim_and_encode(std::move(line), std::u32string::npos);
}

bool is_utf8(std::string_view bytes) { return utf_to_utf<char>(decode(bytes)) == bytes; }

}  // namespace stackrun::text
