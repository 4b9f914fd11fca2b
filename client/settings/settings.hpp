// What a player has chosen. One table of options drives the file, the menu and the limits.
#pragma once

#include <map>
#include <string>
#include <variant>

#include "client/settings/bindings.hpp"
#include "common/modes/game.hpp"
#include "common/modes/rules.hpp"
#include "common/tetris/handling.hpp"

namespace stackrun::settings {

inline constexpr std::size_t max_recent_servers = 6;

/// The rules that are a player's preference, and not those of one match such as its time limit.
modes::Rules rule_set_of(const modes::Rules& chosen);

struct Settings {
  std::string name = "Player";
  tetris::Handling handling;
  Bindings bindings;

  int master_percent = 80;
  int effects_percent = 100;
  int music_percent = 70;

  bool fullscreen = false;
  bool vsync = true;
  int frame_cap = 240;  ///< Frames a second; 0 is no limit.
  int scale_percent = 100;
  bool patterns = false;
  bool reduced_motion = false;

  modes::Rules rules;  ///< Only the rule set is kept: see `rule_set_of`.
  std::string solo_mode = "marathon";
  int bot_skill = 2;
  bool ghost = true;
  /// For how many more matches the controls are shown. A game with no entry has its full number left.
  std::map<modes::Game, int> hints_left;
  std::vector<std::string> recent_servers;  ///< Newest first.

  bool operator==(const Settings&) const = default;

  void remember_rule_set(const modes::Rules& chosen);
  void remember_server(const std::string& address);
};

/// A whole number or a switch.
struct Option {
  using Field = std::variant<int*, bool*>;

  std::string_view section;
  std::string_view name;
  std::string_view label;
  Field (*field)(Settings& settings);
  int min = 0;
  int max = 1;
  int step = 1;
  std::string_view unit;
  std::string_view zero_means;  ///< If not empty, 0 is allowed as well, and comes after `max` in a menu.

  bool allows(std::int64_t value) const {
    return (value >= min && value <= max) || (value == 0 && !zero_means.empty());
  }
};

/// The options of a section are adjacent, and the last section is "play".
std::span<const Option> option_table();

/// Such as "167 ms · 10.0 frames".
std::string describe(const Option& option, int value);

}  // namespace stackrun::settings
