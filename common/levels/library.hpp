// The levels that a server offers: the shipped ones and the host's own.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/levels/load.hpp"

namespace stackrun::levels {

/// An immutable set of playable levels with distinct names. Copies share the levels.
class Library {
 public:
  /// The shipped levels, and every .tmx and .tmj file directly in `folder`, which need not exist. A map
  /// with a shipped name takes that level's place. Warnings, and the reasons for which maps were left out,
  /// are added to `warnings`.
  static Library load(const std::optional<std::filesystem::path>& folder, std::vector<std::string>& warnings);

  /// The levels for the mode of that name: shipped ones from easy to hard, then the host's by file name.
  std::vector<std::shared_ptr<const platformer::Level>> for_mode(std::string_view mode) const;

  /// This library with `map`, which must have no problems, in front and instead of any of its name.
  Library with(const LoadedMap& map) const;

 private:
  struct Entry {
    std::shared_ptr<const platformer::Level> level;
    std::vector<std::string> modes;
  };

  /// Adds the level at the end, or in place of the one with its name.
  void put(platformer::Level level, std::vector<std::string> modes);
  void put_file(const std::filesystem::path& file, std::vector<std::string>& warnings);

  std::vector<Entry> entries_;
};

}  // namespace stackrun::levels
