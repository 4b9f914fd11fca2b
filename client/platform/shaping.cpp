#include "client/platform/shaping.hpp"

#include <utf8proc.h>

#include "client/platform/utf8.hpp"

namespace stackrun::platform {
namespace {

bool runs_leftwards(char32_t character) {
  const auto direction = utf8proc_get_property(static_cast<utf8proc_int32_t>(character))->bidi_class;
  return direction == UTF8PROC_BIDI_CLASS_R || direction == UTF8PROC_BIDI_CLASS_AL;
}

/// The blocks of the Indic scripts, Thai, Lao, Tibetan, Myanmar and Khmer.
bool joins(char32_t character) {
  return runs_leftwards(character) || (character >= 0x0900 && character < 0x10A0) ||
         (character >= 0x1780 && character < 0x1800);
}

char32_t first_character(std::string_view utf8) { return utf8.empty() ? 0 : take_character(utf8); }

/// Removes what a reader takes for one character, and gives how many code points it has.
int take_grapheme(std::string_view& utf8) {
  utf8proc_int32_t state = 0;
  for (int count = 1;; ++count) {
    const auto taken = static_cast<utf8proc_int32_t>(take_character(utf8));
    if (utf8.empty() ||
        utf8proc_grapheme_break_stateful(taken, static_cast<utf8proc_int32_t>(first_character(utf8)), &state))
      return count;
  }
}

}  // namespace

std::size_t shaped_size(std::string_view utf8, std::size_t max_bytes) {
  const auto is_ascii = [&](std::size_t index) {
    return index >= utf8.size() || static_cast<unsigned char>(utf8[index]) < 0x80;
  };
  if (is_ascii(0) && is_ascii(1)) return 0;
  const char32_t first = first_character(utf8);
  std::string_view rest = utf8;
  if (take_grapheme(rest) == 1 && !joins(first)) return 0;
  std::size_t size = 0;
  while (utf8.size() - rest.size() <= max_bytes) {
    size = utf8.size() - rest.size();
    if (runs_leftwards(first) && rest.starts_with(' ') && runs_leftwards(first_character(rest.substr(1))))
      rest.remove_prefix(1);
    if (!joins(first) || !joins(first_character(rest))) break;
    take_grapheme(rest);
  }
  return size;
}

}  // namespace stackrun::platform
