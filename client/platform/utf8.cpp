#include "client/platform/utf8.hpp"

#include <bit>

namespace stackrun::platform {

char32_t take_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  const int bytes = std::countl_one(lead);
  if (bytes == 0) return lead;
  if (bytes == 1 || bytes > 4) return replacement_character;
  char32_t character = lead & (0x7F >> bytes);
  for (int i = 1; i < bytes; ++i) {
    if (text.empty() || (text.front() & 0xC0) != 0x80) return replacement_character;
    character = character << 6 | (text.front() & 0x3F);
    text.remove_prefix(1);
  }
  return character <= 0x10FFFF ? character : replacement_character;
}

std::string to_utf8(char32_t character) {
  if (character < 0x80) return {static_cast<char>(character)};
  const int trailing = character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
  std::string text{static_cast<char>(0xFF80 >> trailing | character >> 6 * trailing)};
  for (int i = trailing - 1; i >= 0; --i) text += static_cast<char>(0x80 | (character >> 6 * i & 0x3F));
  return text;
}

}  // namespace stackrun::platform
