#include "client/settings/settings_file.hpp"

#include <fmt/format.h>

#include "common/net/small_file.hpp"

namespace stackrun::settings {

ParsedSettings load_settings(const std::filesystem::path& file) {
  ParsedSettings parsed;
  if (std::error_code unreadable; !exists(file, unreadable)) return parsed;
  try {
    parsed = parse_settings(net::read_small_file(file));
    if (parsed.problem.empty()) return parsed;
    parsed.problem = fmt::format("{}, {}.", file.string(), parsed.problem);
  } catch (const std::runtime_error& error) {
    parsed.problem = error.what();
  }
  parsed.problem += " The file is kept as it is, and no setting is saved until it is mended.";
  return parsed;
}

std::string save_settings(const std::filesystem::path& file, const Settings& settings) {
  ParsedSettings present = load_settings(file);
  if (!present.problem.empty()) return std::move(present.problem);
  try {
    // By its real path, so that a link to it stays a link.
    net::write_small_file(weakly_canonical(file), to_toml(settings), net::IfPresent::replace);
    return {};
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

}  // namespace stackrun::settings
