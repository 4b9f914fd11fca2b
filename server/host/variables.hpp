// Finds the settings among the environment variables, and the variables that were meant to be settings.
#pragma once

#include "server/host/settings.hpp"

namespace stackrun::host {

struct Variables {
  std::map<std::string, std::string>
      by_setting;  ///< "config" counts as one. Values are without outer quotes.
  std::vector<std::string> warnings;
};

std::string variable_for(const std::string& setting);

/// Throws std::runtime_error, with one sentence, for a misspelt setting or a password in quotes.
Variables read_variables(const Environment& environment);

}  // namespace stackrun::host
