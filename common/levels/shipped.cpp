#include "common/levels/shipped.hpp"

#include <algorithm>

#include "common/levels/embedded.hpp"

namespace stackrun::levels {
namespace {

std::string read_embedded(const std::filesystem::path& file, std::size_t /*max_bytes*/) {
  const auto files = embedded_files();
  const auto found = std::ranges::find(files, file.generic_string(), &EmbeddedFile::path);
  if (found == files.end()) throw MapError(file.generic_string() + ": no such file is compiled in");
  return std::string(found->bytes);
}

std::vector<LoadedMap> load_embedded_maps() {
  std::vector<LoadedMap> maps;
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path.ends_with(".tmx")) maps.push_back(load_map(file.path, read_embedded));
  }
  return maps;
}

}  // namespace

const std::vector<LoadedMap>& shipped_maps() {
  static const std::vector<LoadedMap> maps = load_embedded_maps();
  return maps;
}

std::shared_ptr<const platformer::Level> shipped_level(std::string_view name) {
  for (const LoadedMap& map : shipped_maps()) {
    if (map.level.name == name) return std::make_shared<const platformer::Level>(map.level);
  }
  return nullptr;
}

}  // namespace stackrun::levels
