// The rules that a room's host may set. One table drives the protocol, the menus and the limits.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace stackrun::modes {

inline constexpr std::size_t max_queue_pieces = 256;

/// A replay leaves out the rules that were added after it, so a default never changes once it is released.
struct Rules {
  int attack = 0;  ///< 0 guideline, 1 multiplier.
  int kicks = 0;   ///< 0 SRS, 1 SRS+.
  int garbage_delay_ticks = 20;
  int garbage_cap = 8;
  int messiness_percent = 0;
  int start_level = 1;
  int dig_lines = 18;
  int first_to = 1;
  int teams = 0;   ///< 0 is everyone for themselves; otherwise the number of teams.
  int tuning = 0;  ///< 0 modern, 1 classic.
  int time_limit_s = 120;
  int score_limit = 10;
  int cup_levels = 1;
  int goal_rows = 60;
  std::string level;  ///< A level's name; empty for the mode's first.
  std::string queue;  ///< Practice: the letters of the first pieces, such as "TIO".

  bool operator==(const Rules&) const = default;
  /// With the values that one rule forces on another: the multiplier rule set always uses SRS+.
  Rules in_effect() const;
};

/// One numeric rule.
struct RuleInfo {
  std::string_view name;
  std::string_view label;
  int Rules::*field;
  int min;
  int max;
  int step;                               ///< How far one press in a menu moves it.
  std::vector<std::string_view> choices;  ///< A word for each value from `min`, or none for a number.
};

std::span<const RuleInfo> rule_table();
const RuleInfo* find_rule(std::string_view name);

/// One sentence on the first rule that is out of range, or nothing.
std::string rules_problem(const Rules& rules);

}  // namespace stackrun::modes
