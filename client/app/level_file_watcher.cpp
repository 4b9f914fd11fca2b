#include "client/app/level_file_watcher.hpp"

#include <utility>

namespace stackrun::app {

levels::LoadedMap load_playable(const std::filesystem::path& file) {
  levels::LoadedMap map = levels::load_map(file);
  if (!map.problems.empty())
    throw std::runtime_error(file.string() + " cannot be played: " + map.problems.front());
  return map;
}

LevelFileWatcher::Stamp LevelFileWatcher::stamp() const {
  std::error_code missing;  // A missing file has a stamp of its own.
  return {last_write_time(file_, missing), file_size(file_, missing)};
}

bool LevelFileWatcher::was_saved(net::Time now) {
  if (now < next_check_) return false;
  next_check_ = now + std::chrono::milliseconds(120);
  const Stamp present = stamp();
  return std::exchange(seen_, present) == present && std::exchange(loaded_, present) != present;
}

}  // namespace stackrun::app
