// Reads and writes UTF-8 one character at a time.
#pragma once

#include <string>
#include <string_view>

namespace stackrun::platform {

inline constexpr char32_t replacement_character = 0xFFFD;

/// Removes the first character from a text that is not empty. A broken one gives the replacement character.
char32_t take_character(std::string_view& text);
std::string to_utf8(char32_t character);

}  // namespace stackrun::platform
