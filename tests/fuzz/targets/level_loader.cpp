// A map is refused by name, or else it loads; and one with no problems can be sent to a client and played.
// The input is the map and then each file that it names, with `separator` between them.
#include "common/levels/load.hpp"
#include "common/modes/catalog.hpp"
#include "common/modes/match.hpp"
#include "common/wire/convert.hpp"
#include "tests/fuzz/targets/target.hpp"

namespace stackrun::fuzz {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view separator = "\n=====\n";
constexpr int ticks_played = 20;

constexpr std::string_view json_map =
    R"({"type": "map", "width": 3, "height": 2, "tilewidth": 8, "tileheight": 8,
"infinite": false, "properties": [{"name": "title", "type": "string", "value": "Seed"}],
"tilesets": [{"firstgid": 1, "name": "t", "tilewidth": 8, "tileheight": 8, "tilecount": 2, "tiles": [{"id": 0, "type": "solid"}]}],
"layers": [{"type": "group", "offsetx": 0, "layers": [
  {"type": "tilelayer", "name": "a", "width": 3, "height": 2, "data": [0, 0, 0, 1, 1, 1]},
  {"type": "tilelayer", "name": "b", "width": 3, "height": 2, "encoding": "base64", "compression": "zlib", "data": "eJxjYMAOAAAYAAE="}]},
 {"type": "objectgroup", "objects": [{"id": 1, "type": "spawn", "point": true, "x": 4, "y": 4},
  {"id": 2, "type": "platform", "x": 8, "y": 0, "rotation": 0, "polyline": [{"x": 0, "y": 0}, {"x": 8, "y": 0}]}]}]})";

constexpr std::string_view infinite_map_and_template =
    R"(<map width="4" height="4" tilewidth="16" tileheight="16" infinite="1">
<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="2"><tile id="0" class="solid"/><tile id="1" class="coin"/></tileset>
<layer name="a"><data encoding="csv"><chunk x="-2" y="0" width="3" height="3">0,0,0,0,0,0,1,1,1</chunk></data></layer>
<layer name="b"><data><chunk x="0" y="2" width="1" height="1"><tile gid="2147483649"/></chunk></data></layer>
<objectgroup><object id="1" template="start.tx" x="-8" y="24"/><object id="2" gid="2" x="0" y="16" width="16" height="16"/></objectgroup></map>
=====
<template><object class="spawn"><point/></object></template>)";

void play(const platformer::Level& level, const std::string& mode) {
  const modes::Setup setup{
      .mode = modes::find_mode(mode),
      .level = std::make_shared<const platformer::Level>(wire::decode(wire::encode(level))),
      .seats = {{.team = 0}, {.team = 1}}};
  modes::Match match(setup, 1);
  for (int tick = 0; tick < ticks_played; ++tick) match.play_tick();
}

bool run_level_loader(std::string_view input) {
  const auto next_file = [&](const fs::path& /*file*/, std::size_t /*max_bytes*/) {
    const std::string_view file = input.substr(0, input.find(separator));
    input.remove_prefix(std::min(input.size(), file.size() + separator.size()));
    return std::string(file);
  };
  levels::LoadedMap map;
  try {
    map = levels::load_map("fuzzed.tmx", next_file);
  } catch (const levels::MapError&) {
    return false;
  }
  if (!map.problems.empty()) return false;
  play(map.level, map.modes.front());
  return true;
}

std::vector<std::string> level_loader_seeds() {
  std::vector<std::string> all = {std::string(json_map), std::string(infinite_map_and_template)};
  for (const fs::directory_entry& entry : fs::directory_iterator(STACKRUN_SOURCE_DIR "/common/levels/maps")) {
    if (entry.path().extension() != ".tmx") continue;
    std::string& seed = all.emplace_back();
    levels::load_map(entry.path(), [&](const fs::path& file, std::size_t max_bytes) {
      std::string bytes = levels::read_from_disk(file, max_bytes);
      seed.append(bytes).append(separator);
      return bytes;
    });
  }
  return all;
}

}  // namespace

const Target level_loader = {.run = run_level_loader, .seeds = level_loader_seeds};

}  // namespace stackrun::fuzz
