#include "common/levels/library.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "common/levels/shipped.hpp"
#include "common/levels/text.hpp"

namespace stackrun::levels {
namespace {

namespace fs = std::filesystem;

/// Hidden files are left alone: editors and macOS keep their own there, under the map's ending.
bool is_map(const fs::path& file) {
  const std::string ending = normalize_name(path_text(file.extension()));
  return (ending == ".tmx" || ending == ".tmj") && !path_text(file.filename()).starts_with('.');
}

std::set<fs::path> maps_in(const fs::path& folder, std::vector<std::string>& warnings) {
  std::set<fs::path> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    if (is_map(entry->path())) files.insert(entry->path());
  }
  if (error && error != std::errc::no_such_file_or_directory) {
    warnings.push_back(fmt::format("{}: {}", path_text(folder), error.message()));
  }
  return files;
}

}  // namespace

Library Library::load(const std::optional<fs::path>& folder, std::vector<std::string>& warnings) {
  Library library;
  for (const LoadedMap& map : shipped_maps()) library.put(map.level, map.modes);
  if (!folder) return library;
  std::set<fs::path> names;
  for (const fs::path& file : maps_in(*folder, warnings)) {
    if (names.insert(file.stem()).second) {
      library.put_file(file, warnings);
    } else {
      warnings.push_back(path_text(file) + ": left out, because another map has the same name");
    }
  }
  return library;
}

std::vector<std::shared_ptr<const platformer::Level>> Library::for_mode(std::string_view mode) const {
  std::vector<std::shared_ptr<const platformer::Level>> levels;
  for (const Entry& entry : entries_) {
    if (std::ranges::count(entry.modes, mode) > 0) levels.push_back(entry.level);
  }
  return levels;
}

Library Library::with(const LoadedMap& map) const {
  Library library;
  library.put(map.level, map.modes);
  for (const Entry& entry : entries_) {
    if (entry.level->name != map.level.name) library.entries_.push_back(entry);
  }
  return library;
}

void Library::put(platformer::Level level, std::vector<std::string> modes) {
  auto place =
      std::ranges::find_if(entries_, [&](const Entry& entry) { return entry.level->name == level.name; });
  if (place == entries_.end()) place = entries_.emplace(place);
  *place = {std::make_shared<const platformer::Level>(std::move(level)), std::move(modes)};
}

void Library::put_file(const fs::path& file, std::vector<std::string>& warnings) {
  try {
    LoadedMap map = load_map(file);
    warnings.insert(warnings.end(), map.warnings.begin(), map.warnings.end());
    for (const std::string& problem : map.problems) {
      warnings.push_back(fmt::format("{}: cannot be played: {}", path_text(file), problem));
    }
    if (map.problems.empty()) put(std::move(map.level), std::move(map.modes));
  } catch (const MapError& error) {
    warnings.emplace_back(error.what());
  }
}

}  // namespace stackrun::levels
