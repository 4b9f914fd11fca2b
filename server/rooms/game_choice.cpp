#include "server/rooms/game_choice.hpp"

#include "common/text/clean.hpp"
#include "common/wire/convert.hpp"
#include "common/wire/protocol.hpp"
#include "server/rooms/peer.hpp"

namespace stackrun::rooms {
namespace {

constexpr std::size_t levels_in_room_state = 25;
constexpr std::size_t levels_in_list = 200;

void describe_level(const wire::EncodedLevel& encoded, pb::RoomState::LevelChoice& choice) {
  constexpr int max_title_characters = 60;
  choice.set_name(encoded.level->name);
  choice.set_title(text::clean_text(encoded.level->title, max_title_characters));
}

pb::Configure default_game(std::string_view mode) {
  pb::Configure game;
  game.set_mode(std::string(mode));
  return game;
}

}  // namespace

GameChoice::GameChoice(std::string_view mode, const Services& services)
    : GameChoice(default_game(mode), services) {}

GameChoice::GameChoice(const pb::Configure& wanted, const Services& services) : services_(&services) {
  try {
    mode_ = &wire::decode_mode(wanted.mode());
    rules_ = wire::decode(wanted.rules());
  } catch (const wire::ProtocolError& error) {
    throw Refusal(error.what());
  }
  if (!mode_->needs_level()) {
    rules_.level.clear();
  } else {
    rules_.level = (rules_.level.empty() ? level_for(0) : level_named(rules_.level))->level->name;
  }
}

wire::EncodedLevelPtr GameChoice::level_named(const std::string& name) const {
  const LevelCatalogPtr catalog = services_->levels();
  if (const auto index = catalog->index_of(mode_->name, name)) return catalog->levels(mode_->name)[*index];
  throw Refusal("There is no level \"" + text::clean_text(name, 40) + "\" for " + std::string(mode_->name) +
                ".");
}

wire::EncodedLevelPtr GameChoice::level_for(int round) const {
  if (!mode_->needs_level()) return nullptr;
  // Looked up anew, so that a reloaded map is played. One that has gone gives way to the first.
  const LevelCatalogPtr catalog = services_->levels();
  const auto& all = catalog->levels(mode_->name);
  if (all.empty()) throw Refusal("This server has no level for " + std::string(mode_->name) + ".");
  const int further = mode_->format == modes::Format::cup ? round : 0;
  return all[(catalog->index_of(mode_->name, rules_.level).value_or(0) + further) % all.size()];
}

modes::Setup GameChoice::setup_for(int round, const wire::EncodedLevelPtr& level) const {
  return {.mode = mode_, .rules = rules_, .level = level ? level->level : nullptr, .round = round};
}

pb::LevelList GameChoice::list_levels(std::size_t first) const {
  const LevelCatalogPtr catalog = services_->levels();
  const auto& all = catalog->levels(mode_->name);
  pb::LevelList list;
  list.set_first(first);
  for (std::size_t index = first; index < std::min(first + levels_in_list, all.size()); ++index)
    describe_level(*all[index], *list.add_levels());
  return list;
}

void GameChoice::describe(pb::RoomState& state) const {
  state.mutable_game()->set_mode(std::string(mode_->name));
  *state.mutable_game()->mutable_rules() = wire::encode(rules_);
  if (!mode_->needs_level()) return;
  const LevelCatalogPtr catalog = services_->levels();
  const auto& all = catalog->levels(mode_->name);
  state.set_level_count(all.size());
  const std::size_t chosen = catalog->index_of(mode_->name, rules_.level).value_or(0);
  const std::size_t first =
      all.size() <= levels_in_room_state ? 0 : chosen + all.size() - levels_in_room_state / 2;
  for (std::size_t index = 0; index < std::min(all.size(), levels_in_room_state); ++index)
    describe_level(*all[(first + index) % all.size()], *state.add_levels());
}

}  // namespace stackrun::rooms
