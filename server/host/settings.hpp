// The server program's settings: one table serves the command line, the environment and a TOML file.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>

#include "server/host/options.hpp"

namespace stackrun::host {

inline constexpr std::uint16_t default_http_port = 9450;

struct Settings : Options {
  std::string http_bind = "127.0.0.1";
  bool http = true;
  /// If none was chosen, the default one is used when it is free.
  std::optional<std::uint16_t> http_port;
  std::string log_level = "info";
  std::string log_format = "text";
  std::vector<std::string> warnings;  ///< About what was read and left unused.
};

struct Setting {
  std::string name;  ///< As in `--name`, `STACKRUN_NAME` and `name = ...`.
  std::string help;
  std::string allowed;
  /// Gives false for a value that is not allowed.
  std::function<bool(Settings&, const std::string&)> read;
  std::function<std::string(const Settings&)> show;
  enum class Kind { plain, path, secret } kind = Kind::plain;
  bool needs_restart = false;  ///< Otherwise a reload puts it in force.
};

std::span<const Setting> setting_table();
Settings default_settings();

/// Values by variable.
using Environment = std::map<std::string, std::string>;

/// The command line, by setting name, beats the environment, which beats the file. The file is the one that
/// "config" names in either, or else any server.toml in the data folder. Throws std::runtime_error with one
/// sentence that names the setting, where it came from and what is allowed.
Settings read_settings(const std::map<std::string, std::string>& command_line,
                       const Environment& environment);

/// The data folder of a running server, whose file may have become invalid since it started. Throws as
/// `read_settings` does, but for a bad file only if nothing else names the folder and "config" names the
/// file.
std::filesystem::path find_data_dir(const std::map<std::string, std::string>& command_line,
                                    const Environment& environment);

/// The names of the settings that differ.
struct SettingChanges {
  std::vector<std::string> applied;
  std::vector<std::string> need_restart;
};

/// Puts those of the `current` settings that only a restart can change back into `wanted`.
SettingChanges prepare_reload(const Settings& current, Settings& wanted);

}  // namespace stackrun::host
