#include "server/rooms/level_catalog.hpp"

#include "common/modes/catalog.hpp"

namespace stackrun::rooms {

LevelCatalog::LevelCatalog(const Source& source) {
  std::map<std::shared_ptr<const platformer::Level>, wire::EncodedLevelPtr> encoded;
  for (const modes::Mode* mode : modes::all_modes()) {
    ModeLevels& own = modes_[mode->name];
    for (const auto& level : source(mode->name)) {
      wire::EncodedLevelPtr& known = encoded[level];
      if (!known) known = wire::encode_once(level);
      by_hash_[known->hash] = known;
      own.by_name[level->name] = own.levels.size();
      own.levels.push_back(known);
    }
  }
}

std::optional<std::size_t> LevelCatalog::index_of(std::string_view mode, const std::string& name) const {
  const auto& by_name = modes_.at(mode).by_name;
  const auto found = by_name.find(name);
  return found == by_name.end() ? std::nullopt : std::optional(found->second);
}

wire::EncodedLevelPtr LevelCatalog::find(std::uint64_t hash) const {
  const auto found = by_hash_.find(hash);
  return found == by_hash_.end() ? nullptr : found->second;
}

}  // namespace stackrun::rooms
