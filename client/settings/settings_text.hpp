// Settings as TOML.
#pragma once

#include "client/settings/settings.hpp"

namespace stackrun::settings {

inline constexpr int format_version = 1;

struct ParsedSettings {
  Settings settings;    ///< With the defaults for whatever is missing or wrong.
  std::string problem;  ///< The first fault, starting with its line. Empty if there is none.
};

ParsedSettings parse_settings(std::string_view toml);
std::string to_toml(Settings settings);

}  // namespace stackrun::settings
