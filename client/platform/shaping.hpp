// Finds the parts of a text that cannot be drawn one character at a time.
#pragma once

#include <string_view>

namespace stackrun::platform {

/// How many bytes at the start must be shaped together: a letter with its marks, an emoji sequence, a word
/// whose letters join, or words that run from right to left. 0 if the first character can stand alone, or if
/// nothing fits into `max_bytes`.
std::size_t shaped_size(std::string_view utf8, std::size_t max_bytes = 96);

}  // namespace stackrun::platform
