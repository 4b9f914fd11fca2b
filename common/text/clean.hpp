// Makes untrusted text safe to show and to log.
#pragma once

#include <string>
#include <string_view>

namespace stackrun::text {

/// For what players type: valid UTF-8 without control, line-breaking, invisible or direction-changing
/// characters and without outer spaces, cut to `max_characters`. Joiners, variation selectors and tags stay,
/// because emoji and several scripts need them.
std::string clean_text(std::string_view text, int max_characters);

/// For text from files, which may span lines: valid UTF-8 in which each run of control characters, spaces and
/// no-break spaces has become one space, without outer spaces.
std::string one_line(std::string_view text);

bool is_utf8(std::string_view bytes);

}  // namespace stackrun::text
