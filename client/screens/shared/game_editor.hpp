// The controls that choose a mode, its rules and its level. They are made from the modes' own tables.
#pragma once

#include "client/screens/screen.hpp"
#include "common/modes/mode.hpp"

namespace stackrun::screens {

struct GameConfig {
  const modes::Mode* mode = nullptr;
  modes::Rules rules;

  bool operator==(const GameConfig&) const = default;
};

struct LevelChoices {
  struct Choice {
    std::string name;
    std::string title;
  };
  std::vector<Choice> choices;
  /// Null until the level has been downloaded.
  std::function<std::shared_ptr<const platformer::Level>(const std::string& name)> fetch;

  /// The one with this name, or else the first, as a server would choose. Null until it has been downloaded.
  std::shared_ptr<const platformer::Level> chosen(const std::string& name) const;
};

/// The levels of the embedded server.
LevelChoices local_levels(ScreenContext& context, const modes::Mode& mode);

/// A rule's value as it takes effect in this game.
std::string describe_rule(const GameConfig& game, const modes::RuleInfo& rule);

// Each cuts its rows off the top of `rows`.

/// Skips the modes that have fewer than `seats` seats.
void edit_mode(Ui& ui, Rect& rows, GameConfig& game, int seats = 1);
void show_summary(Ui& ui, Rect& rows, const modes::Mode& mode);
/// Unless `editable`, the rules are only shown.
void edit_rules(Ui& ui, Rect& rows, GameConfig& game, const LevelChoices& levels, bool editable = true);
void edit_bot_skill(Ui& ui, Rect& rows, int& skill);

}  // namespace stackrun::screens
