// Makes a file for a secret.
#pragma once

#include <filesystem>
#include <string_view>

namespace stackrun::net {

/// Makes a file that only its owner can read, and waits until it is on the disk. Throws std::system_error,
/// also if the file exists.
void write_new_private_file(const std::filesystem::path& file, std::string_view bytes);

}  // namespace stackrun::net
