// UTF-8 text by character, with utf8proc.
#pragma once

#include <string>
#include <string_view>

namespace stackrun::platform {

inline constexpr char32_t replacement_character = 0xFFFD;

/// Removes the first character from a text that is not empty. An invalid byte gives the replacement
/// character.
char32_t take_character(std::string_view& text);
std::string to_utf8(char32_t character);
std::string to_upper(std::string_view text);

}  // namespace stackrun::platform
