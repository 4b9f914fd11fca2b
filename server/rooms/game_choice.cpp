#include "server/rooms/game_choice.hpp"

#include "common/wire/convert.hpp"
#include "common/wire/protocol.hpp"
#include "common/wire/text.hpp"
#include "server/rooms/peer.hpp"

namespace stackrun::rooms {
namespace {

/// Past the end if there is none.
std::size_t index_of(const Levels& levels, const std::string& name) {
  return std::ranges::find(levels, name, &platformer::Level::name) - levels.begin();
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
    rules_.level = (rules_.level.empty() ? levels().front() : level_named(rules_.level))->name;
  }
}

Levels GameChoice::levels() const {
  Levels levels = services_->levels(mode_->name);
  if (levels.empty()) throw Refusal("This server has no level for " + std::string(mode_->name) + ".");
  return levels;
}

std::shared_ptr<const platformer::Level> GameChoice::level_named(const std::string& name) const {
  const Levels all = levels();
  const std::size_t index = index_of(all, name);
  if (index == all.size()) {
    throw Refusal("There is no level \"" + wire::clean_text(name, 40) + "\" for " + std::string(mode_->name) +
                  ".");
  }
  return all[index];
}

modes::Setup GameChoice::setup_for(int round) const {
  modes::Setup setup{.mode = mode_, .rules = rules_, .round = round};
  if (mode_->needs_level()) {
    // Looked up anew, so that a reloaded map is played. One that has gone gives way to the first.
    const Levels all = levels();
    const int further = mode_->format == modes::Format::cup ? round : 0;
    setup.level = all[(index_of(all, rules_.level) + further) % all.size()];
  }
  return setup;
}

void GameChoice::describe(pb::RoomState& state) const {
  state.mutable_game()->set_mode(std::string(mode_->name));
  *state.mutable_game()->mutable_rules() = wire::encode(rules_);
  if (!mode_->needs_level()) return;
  for (const auto& level : services_->levels(mode_->name)) {
    pb::RoomState::LevelChoice& choice = *state.add_levels();
    choice.set_name(level->name);
    choice.set_title(wire::clean_text(level->title, wire::max_chat_characters));
  }
}

}  // namespace stackrun::rooms
