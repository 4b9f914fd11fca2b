// Loads and saves the settings file, and never overwrites one that has an error.
#pragma once

#include <filesystem>

#include "client/settings/settings_text.hpp"

namespace stackrun::settings {

/// A missing file gives the defaults. A problem is a sentence that names the file.
ParsedSettings load_settings(const std::filesystem::path& file);

/// Gives a sentence on why nothing was written, or nothing. A file that has a problem is left as it is.
std::string save_settings(const std::filesystem::path& file, const Settings& settings);

}  // namespace stackrun::settings
