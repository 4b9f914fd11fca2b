// Keeps settings on disk, and never at the cost of a file that somebody is editing.
#pragma once

#include <filesystem>

#include "client/settings/settings_text.hpp"

namespace stackrun::settings {

/// A missing file gives the defaults. A problem is a sentence that names the file.
Parsed load_settings(const std::filesystem::path& file);

/// Gives a sentence on why nothing was written, or nothing. A file that has a problem is left as it is.
std::string save_settings(const std::filesystem::path& file, const Settings& settings);

}  // namespace stackrun::settings
