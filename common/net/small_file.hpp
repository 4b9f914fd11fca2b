// Reads and writes the small text files that hold keys, pins and settings.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace stackrun::net {

/// Without any byte-order mark. Throws std::runtime_error, with one sentence, also for a file over 1 MiB.
std::string read_small_file(const std::filesystem::path& file);

enum class IfPresent { keep, replace };

/// The file is private, and whole or absent even after a crash or a race with another process. Its folder is
/// made if need be. Throws std::runtime_error, with one sentence.
void write_small_file(const std::filesystem::path& file, std::string_view text, IfPresent if_present);

}  // namespace stackrun::net
