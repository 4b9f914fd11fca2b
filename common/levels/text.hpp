// Compares the names that map authors type, and quotes their text in messages.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace stackrun::levels {

/// `name` in lower case and without spaces, hyphens and underscores, so that "One Way" matches "one_way".
std::string normalize_name(std::string_view name);

/// The start of `value` as one line in quotation marks, for a message.
std::string quote(std::string_view value);

/// `path` as one line of UTF-8, whatever the system's own encoding.
std::string path_text(const std::filesystem::path& path);

}  // namespace stackrun::levels
