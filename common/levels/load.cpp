#include "common/levels/load.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/levels/documents.hpp"
#include "common/levels/map_modes.hpp"
#include "common/levels/objects.hpp"
#include "common/levels/terrain.hpp"
#include "common/levels/text.hpp"
#include "common/modes/catalog.hpp"
#include "common/text/clean.hpp"

namespace stackrun::levels {
namespace {

/// A text property of the map as one line, or nothing if it is not set.
std::string text_property(Element map, std::string_view name) {
  constexpr std::size_t max_bytes = platformer::max_level_text_bytes;
  const Element property = map.property(name);
  // Text of several lines is the tag's content instead of an attribute.
  const std::string text(property.has("value") ? property.text("value") : property.content());
  if (text.size() > max_bytes) property.fail(fmt::format("the text is longer than {} bytes", max_bytes));
  if (!text::is_utf8(text)) {
    property.fail("the text is not UTF-8; save the file in that encoding");
  }
  return text::one_line(text);
}

/// The modes that the map's `modes` property names.
Modes read_modes(DocumentSet& documents, Element map) {
  const Modes known = modes_with_levels(modes::all_modes());
  std::string list = text_property(map, "modes");
  std::ranges::replace_if(
      list, [](char c) { return c == ',' || c == ';'; }, ' ');
  Modes named;
  std::istringstream words(list);
  for (std::string word; words >> word;) {
    const auto mode = std::ranges::find(known, normalize_name(word),
                                        [](const modes::Mode* each) { return normalize_name(each->name); });
    if (mode != known.end()) {
      named.push_back(*mode);
    } else {
      documents.warn(map.property("modes"), fmt::format("unknown mode {}; maps can be for {}", quote(word),
                                                        fmt::join(names_of(known), ", ")));
    }
  }
  return named;
}

MapCounts declared_counts(Element map, const MapLayout& layout) {
  const std::string infinite = normalize_name(map.text("infinite"));
  MapCounts counts{.infinite = infinite == "1" || infinite == "true"};
  const int min = counts.infinite ? 0 : 1;
  counts.width = static_cast<int>(map.integer("width", min, INT32_MAX));
  counts.height = static_cast<int>(map.integer("height", min, INT32_MAX));
  counts.tile_width = static_cast<int>(layout.tile_size.x);
  counts.tile_height = static_cast<int>(layout.tile_size.y);
  counts.tile_layers = static_cast<int>(layout.tile_layers.size());
  return counts;
}

}  // namespace

std::string read_from_disk(const std::filesystem::path& file, std::size_t max_bytes) {
  const auto refusal = [&](std::string_view cause) {
    return MapError(fmt::format("{}: {}", path_text(file), cause));
  };
  std::error_code error;
  const bool regular = std::filesystem::is_regular_file(file, error);
  const std::uintmax_t size = regular ? std::filesystem::file_size(file, error) : 0;
  if (error) throw refusal(error.message());
  if (!regular) throw refusal("this is not a regular file");
  if (size > max_bytes) {
    throw refusal(
        fmt::format("a map with its tilesets and templates may take at most {} MiB", max_map_bytes >> 20));
  }
  std::string bytes(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size))) {
    throw refusal("the file cannot be read; check its permissions");
  }
  return bytes;
}

LoadedMap load_map(const std::filesystem::path& file, const FileReader& reader) {
  DocumentSet documents(reader);
  const Element map = documents.open(file, "map");
  if (map.has("orientation") && normalize_name(map.text("orientation")) != "orthogonal") {
    map.fail(
        fmt::format("the map is {}, and only orthogonal maps can be played", quote(map.text("orientation"))));
  }
  const MapLayout layout = read_layout(map);
  Modes chosen = read_modes(documents, map);
  LoadedMap loaded{.counts = declared_counts(map, layout)};
  platformer::Level& level = loaded.level;
  level.name = path_text(file.stem());
  level.title = text_property(map, "title");
  if (level.title.empty()) level.title = level.name;
  level.hint = text_property(map, "hint");
  level.theme = normalize_name(text_property(map, "theme"));

  TilesetCache cache;
  const Tilesets tilesets(documents, cache, map);
  loaded.counts.objects = read_objects(documents, cache, tilesets, layout, level);
  loaded.counts.nonempty_cells = read_terrain(documents, map, loaded.counts, tilesets, layout, level);

  if (chosen.empty()) chosen = default_modes(level, modes::all_modes());
  loaded.modes = names_of(chosen);
  loaded.problems = platformer::level_problems(level);
  if (const std::string problem = mode_problem(level, chosen); !problem.empty())
    loaded.problems.push_back(problem);
  loaded.warnings = documents.warnings();
  return loaded;
}

}  // namespace stackrun::levels
