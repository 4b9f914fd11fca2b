// The command `stackrun-server check-level`.
#pragma once

#include <filesystem>
#include <iosfwd>

namespace stackrun::levels {

/// Prints the map's counts, problems and warnings to `out` and returns 0, even if it cannot be played.
/// For a map that is refused, prints the reason to `err` (with `json`, also to `out`) and returns 1.
int check_level(const std::filesystem::path& file, bool json, std::ostream& out, std::ostream& err);

}  // namespace stackrun::levels
