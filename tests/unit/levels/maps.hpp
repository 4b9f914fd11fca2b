// Small maps for the loader's tests, held in memory, and levels drawn as text.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/levels/load.hpp"

namespace stackrun::levels {

using Files = std::map<std::string, std::string>;
using Rows = std::vector<std::string>;

/// Ids 1 to 7 are the game's tiles in order, 8 has no class, and 9 is a coin.
inline const std::string tileset = R"(<tileset firstgid="1" name="Tiles" tilewidth="16" tileheight="16">
<tile id="0" type="solid"/><tile id="1" type="one_way"/><tile id="2" type="spikes"/><tile id="3" type="ice"/>
<tile id="4" type="spring"/><tile id="5" type="crumble"/><tile id="6" type="decor"/><tile id="8" type="coin"/>
</tileset>)";

/// A map of 16 px tiles, so the game's pixels are half of the map's. `body` starts on line 2.
inline std::string tmx(const std::string& body, const std::string& size = R"(width="3" height="2")") {
  return R"(<map orientation="orthogonal" tilewidth="16" tileheight="16" )" + size + ">\n" + body + "</map>";
}

inline std::string tmj(const std::string& members, const std::string& size = R"("width":3,"height":2)") {
  return R"({"orientation":"orthogonal","tilewidth":16,"tileheight":16,"type":"map",)" + size + ",\n" +
         members + "}";
}

inline std::string layer(const std::string& data, const std::string& format = R"(encoding="csv")") {
  return R"(<layer name="Ground"><data )" + format + ">" + data + "</data></layer>";
}

inline std::string objects(const std::string& list) {
  return R"(<objectgroup name="Things">)" + list + "</objectgroup>";
}

inline std::string property(const std::string& name, const std::string& value) {
  return R"(<properties><property name=")" + name + R"(" value=")" + value + R"("/></properties>)";
}

inline const std::string spawn = objects(R"(<object id="1" type="spawn" x="8" y="24"/>)");

/// Loads `map` as maps/test.tmx, among `others`.
inline LoadedMap load_text(const std::string& map, Files others = {}) {
  others["maps/test.tmx"] = map;
  return load_map("maps/test.tmx", [&](const std::filesystem::path& file, std::size_t /*max_bytes*/) {
    const auto found = others.find(file.generic_string());
    if (found == others.end()) throw MapError(file.generic_string() + ": not found");
    return found->second;
  });
}

inline Rows drawn(const platformer::Level& level) {
  Rows rows(level.height);
  for (int row = 0; row < level.height; ++row) {
    for (int column = 0; column < level.width; ++column) {
      rows[row] += ".#-^iSc,"[static_cast<int>(level.tile_at(column, row))];
    }
  }
  return rows;
}

}  // namespace stackrun::levels
