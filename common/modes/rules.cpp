#include "common/modes/rules.hpp"

#include <algorithm>

namespace stackrun::modes {

Rules Rules::in_effect() const {
  Rules rules = *this;
  if (attack == 1) rules.kicks = 1;
  return rules;
}

std::span<const RuleInfo> rule_table() {
  static const std::vector<RuleInfo> table = {
      {"attack", "Rule set", &Rules::attack, 0, 1, 1, {"guideline", "multiplier"}},
      {"kicks", "Kicks", &Rules::kicks, 0, 1, 1, {"SRS", "SRS+"}},
      {"garbage_delay_ticks", "Garbage delay (frames)", &Rules::garbage_delay_ticks, 0, 300, 5, {}},
      {"garbage_cap", "Garbage cap", &Rules::garbage_cap, 1, 40, 1, {}},
      {"messiness_percent", "Messiness (%)", &Rules::messiness_percent, 0, 100, 5, {}},
      {"start_level", "Starting level", &Rules::start_level, 1, 20, 1, {}},
      {"dig_lines", "Lines to dig", &Rules::dig_lines, 1, 100, 1, {}},
      {"first_to", "First to", &Rules::first_to, 1, 15, 1, {}},
      {"teams", "Teams", &Rules::teams, 0, 4, 1, {"off", "1", "2", "3", "4"}},
      {"tuning", "Movement", &Rules::tuning, 0, 1, 1, {"modern", "classic"}},
      {"time_limit_s", "Time limit (s)", &Rules::time_limit_s, 10, 1800, 10, {}},
      {"score_limit", "Score to win", &Rules::score_limit, 1, 99, 1, {}},
      {"cup_levels", "Levels in the cup", &Rules::cup_levels, 1, 8, 1, {}},
      {"goal_rows", "Goal height (rows)", &Rules::goal_rows, 30, 200, 10, {}},
  };
  return table;
}

const RuleInfo* find_rule(std::string_view name) {
  const auto found = std::ranges::find(rule_table(), name, &RuleInfo::name);
  return found == rule_table().end() ? nullptr : &*found;
}

std::string rules_problem(const Rules& rules) {
  for (const RuleInfo& rule : rule_table()) {
    const int value = rules.*rule.field;
    if (value < rule.min || value > rule.max) {
      return "The rule " + std::string(rule.name) + " must be from " + std::to_string(rule.min) + " to " +
             std::to_string(rule.max) + ", not " + std::to_string(value) + ".";
    }
  }
  if (rules.queue.size() > max_queue_pieces ||
      rules.queue.find_first_not_of("IOTJLSZ") != std::string::npos) {
    return "A queue is at most " + std::to_string(max_queue_pieces) +
           " of the letters I, O, T, J, L, S and Z.";
  }
  return {};
}

}  // namespace stackrun::modes
