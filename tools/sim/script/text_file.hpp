// Reads the small text files that people write by hand: scenarios and boards.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace stackrun::sim {

/// Without any byte-order mark. Throws std::runtime_error, naming the file, if it is unreadable or over 1
/// MiB.
std::string read_text_file(const std::filesystem::path& file);

/// The lines that are not blank, without the white space at their ends.
std::vector<std::string> lines_of(const std::string& text);

}  // namespace stackrun::sim
