#include "client/platform/utf8.hpp"

#include <array>

#include <utf8proc.h>

namespace stackrun::platform {

char32_t take_character(std::string_view& text) {
  utf8proc_int32_t character = 0;
  const auto bytes =
      utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &character);
  text.remove_prefix(bytes > 0 ? bytes : 1);
  return bytes > 0 ? static_cast<char32_t>(character) : replacement_character;
}

std::string to_utf8(char32_t character) {
  const auto code_point = static_cast<utf8proc_int32_t>(character);
  if (!utf8proc_codepoint_valid(code_point)) return to_utf8(replacement_character);
  std::array<utf8proc_uint8_t, 4> bytes{};
  return {bytes.begin(), bytes.begin() + utf8proc_encode_char(code_point, bytes.data())};
}

std::string to_upper(std::string_view text) {
  std::string upper;
  while (!text.empty())
    upper += to_utf8(utf8proc_toupper(static_cast<utf8proc_int32_t>(take_character(text))));
  return upper;
}

}  // namespace stackrun::platform
