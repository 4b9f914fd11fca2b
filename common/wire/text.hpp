// Makes what people type safe to show and to log.
#pragma once

#include <string>
#include <string_view>

namespace stackrun::wire {

/// One line of valid UTF-8 with no control, invisible or direction-changing characters and no outer spaces,
/// cut to `max_characters`.
std::string clean_text(std::string_view text, int max_characters);

}  // namespace stackrun::wire
