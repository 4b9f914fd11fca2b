// Text as authors type it: loose names, file names, and quotations that are safe to print.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace stackrun::levels {

/// `text` in lower case and without spaces, hyphens and underscores, so that "One Way" is "one_way".
std::string normalize_name(std::string_view text);

/// `text` as one trimmed line of valid UTF-8 with no control characters.
std::string one_line(std::string_view text);

/// The start of `text` as one line in quotation marks, for a message.
std::string quote(std::string_view text);

/// `path` as one line of UTF-8, whatever the system's own encoding.
std::string path_text(const std::filesystem::path& path);

/// How many letters must be added, removed or replaced to turn `a` into `b`.
int edit_distance(std::string_view a, std::string_view b);

}  // namespace stackrun::levels
