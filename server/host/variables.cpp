#include "server/host/variables.hpp"

#include <boost/algorithm/string.hpp>

#include "common/text/clean.hpp"
#include "common/text/edit_distance.hpp"

namespace stackrun::host {
namespace {

constexpr std::string_view variable_prefix = "STACKRUN_";

std::map<std::string, std::string> settings_by_variable() {
  std::map<std::string, std::string> settings = {{variable_for("config"), "config"}};
  for (const Setting& setting : setting_table()) settings.emplace(variable_for(setting.name), setting.name);
  return settings;
}

/// Kubernetes gives every container such variables for each Service, under the Service's name.
bool describes_a_service(const std::string& name, const std::string& value) {
  constexpr std::string_view port = "_PORT_";
  for (std::size_t at = name.find(port); at != std::string::npos; at = name.find(port, at + 1)) {
    if (std::isdigit(name[at + port.size()], std::locale::classic())) return true;
  }
  const bool url = value.starts_with("tcp://") || value.starts_with("udp://") || value.starts_with("sctp://");
  return (url && name.ends_with("_PORT")) || name.ends_with("_SERVICE_HOST") ||
         boost::contains(name, "_SERVICE_PORT");
}

/// In upper case, without the prefix and without separators.
std::string letters_of(const std::string& variable) {
  std::string letters = boost::to_upper_copy(variable.substr(variable_prefix.size()), std::locale::classic());
  std::erase_if(letters, boost::is_any_of("_-"));
  return letters;
}

/// The variable that an unknown one was probably meant to be.
std::optional<std::string> likely_variable(const std::string& unknown) {
  constexpr std::size_t short_name_letters = 4;
  const std::string given = letters_of(unknown);
  const auto known = settings_by_variable();
  for (int typos = 0; typos <= 2; ++typos) {
    for (const auto& [variable, setting] : known) {
      const std::string letters = letters_of(variable);
      if (typos == 2 && letters.size() <= short_name_letters) continue;
      const bool shortened = typos == 2 && given.size() > short_name_letters && letters.starts_with(given);
      if (shortened || text::edit_distance(given, letters) <= typos) return variable;
    }
  }
  for (const char* const hint : {"PASS", "PASW", "PW", "SECRET"}) {
    if (boost::contains(given, hint)) return variable_for("password");
  }
  return std::nullopt;
}

bool is_quoted(const std::string& value) {
  return value.size() >= 2 && value.front() == value.back() &&
         (value.front() == '"' || value.front() == '\'');
}

}  // namespace

std::string variable_for(const std::string& setting) {
  return std::string(variable_prefix) +
         boost::replace_all_copy(boost::to_upper_copy(setting, std::locale::classic()), "-", "_");
}

Variables read_variables(const Environment& environment) {
  const auto known = settings_by_variable();
  Variables variables;
  for (const auto& [name, untrimmed] : environment) {
    const std::string value = boost::trim_copy(untrimmed, std::locale::classic());
    if (!boost::istarts_with(name, variable_prefix, std::locale::classic())) continue;
    // Compose files pass on a variable that is not set as an empty one.
    if (value.empty() || describes_a_service(name, value)) continue;
    const auto setting = known.find(name);
    if (setting == known.end()) {
      const std::string fact = "environment variable " + text::clean_text(name, 80) + " is not a setting";
      if (const auto likely = likely_variable(name)) {
        throw std::runtime_error("The " + fact + "; rename it to " + *likely +
                                 " if you meant that, or unset it.");
      }
      variables.warnings.push_back("the " + fact + ", and is ignored");
    } else if (!is_quoted(value)) {
      variables.by_setting.emplace(setting->second, value);
    } else if (setting->second == "password") {
      throw std::runtime_error("The environment variable " + name +
                               " is in quotes, which may or may not belong to the password; remove them, or "
                               "set the password in server.toml.");
    } else if (value.size() > 2) {
      // `docker run --env-file` and Windows' `set` keep the quotes that a shell would drop.
      variables.by_setting.emplace(setting->second, value.substr(1, value.size() - 2));
    }
  }
  return variables;
}

}  // namespace stackrun::host
