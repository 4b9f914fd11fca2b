// Watches a map file for saves.
#pragma once

#include <filesystem>
#include <optional>

#include "common/levels/load.hpp"
#include "common/net/time.hpp"

namespace stackrun::app {

/// Throws std::runtime_error, naming the file, if the map is broken or cannot be played.
levels::LoadedMap load_playable(const std::filesystem::path& file);

class LevelFileWatcher {
 public:
  explicit LevelFileWatcher(std::filesystem::path file)
      : file_(std::move(file)), seen_(stamp()), loaded_(seen_) {}

  /// True once after each save, when the file has stopped changing.
  bool was_saved(net::Time now);

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
  Stamp stamp() const;

  std::filesystem::path file_;
  Stamp seen_;
  Stamp loaded_;
  net::Time next_check_{};
};

}  // namespace stackrun::app
