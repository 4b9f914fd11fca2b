// Carries a player's identity key to and from another machine. Both throw std::runtime_error, with one
// sentence.
#pragma once

#include <filesystem>

namespace stackrun::net {

/// Never replaces a file.
void export_identity(const std::filesystem::path& own, const std::filesystem::path& to);

/// The key that was there is kept beside the new one. Gives where, or nothing if there was no other.
std::filesystem::path import_identity(const std::filesystem::path& own, const std::filesystem::path& from);

}  // namespace stackrun::net
