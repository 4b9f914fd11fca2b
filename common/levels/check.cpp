#include "common/levels/check.hpp"

#include <ostream>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "common/levels/check_respawns.hpp"
#include "common/levels/load.hpp"
#include "common/levels/text.hpp"

namespace stackrun::levels {
namespace {

using Json = nlohmann::ordered_json;

void print(const Json& json, std::ostream& out) {
  out << json.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
}

Json as_json(const std::string& path, const LoadedMap& map) {
  const MapCounts& counts = map.counts;
  return {{"path", path},
          {"orientation", "orthogonal"},  // Any other is refused.
          {"infinite", counts.infinite ? 1 : 0},
          {"width", counts.width},
          {"height", counts.height},
          {"tile_width", counts.tile_width},
          {"tile_height", counts.tile_height},
          {"tile_layers", counts.tile_layers},
          {"nonempty_cells", counts.nonempty_cells},
          {"objects", counts.objects},
          {"title", map.level.title},
          {"modes", map.modes},
          {"problems", map.problems},
          {"warnings", map.warnings}};
}

void print_summary(const std::string& path, const LoadedMap& map, std::ostream& out) {
  const MapCounts& counts = map.counts;
  out << fmt::format("{}: \"{}\", {} x {} tiles of {} x {} px{}\n", path, map.level.title, counts.width,
                     counts.height, counts.tile_width, counts.tile_height,
                     counts.infinite ? ", infinite" : "")
      << fmt::format("tile layers: {}, cells with a tile: {}, objects: {}\n", counts.tile_layers,
                     counts.nonempty_cells, counts.objects);
  for (const std::string& warning : map.warnings) out << "warning: " << warning << '\n';
  for (const std::string& problem : map.problems) out << "problem: " << problem << '\n';
  out << (map.problems.empty() ? fmt::format("ready for: {}\n", fmt::join(map.modes, ", "))
                               : "this map cannot be played yet\n");
}

}  // namespace

int check_level(const std::filesystem::path& file, bool json, std::ostream& out, std::ostream& err) {
  const std::string path = path_text(file);
  try {
    LoadedMap map = load_map(file);
    for (const std::string& warning : respawn_warnings(map))
      map.warnings.push_back(fmt::format("{}: {}", path, warning));
    if (json) {
      print(as_json(path, map), out);
    } else {
      print_summary(path, map, out);
    }
    return 0;
  } catch (const MapError& error) {
    err << error.what() << '\n';
    if (json)
      print({{"path", path}, {"error", error.what()}, {"problems", Json::array({error.what()})}}, out);
    return 1;
  }
}

}  // namespace stackrun::levels
