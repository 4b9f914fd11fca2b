// A replay leaves out the rules and settings that were added after it, so it relies on their defaults. Add a
// row here for each new one, and never change a row that has been released.
#include <map>

#include <gmock/gmock.h>

#include "common/modes/mode.hpp"

namespace stackrun::modes {
namespace {

using Values = std::map<std::string, std::int64_t>;

TEST(Defaults, OfRoomRulesNeverChange) {
  const Rules rules;
  Values actual;
  for (const RuleInfo& rule : rule_table()) actual[std::string(rule.name)] = rules.*rule.field;
  EXPECT_EQ(actual, (Values{{"attack", 0},
                            {"kicks", 0},
                            {"garbage_delay_ticks", 20},
                            {"garbage_cap", 8},
                            {"messiness_percent", 0},
                            {"start_level", 1},
                            {"dig_lines", 18},
                            {"first_to", 1},
                            {"teams", 0},
                            {"tuning", 0},
                            {"time_limit_s", 120},
                            {"score_limit", 10},
                            {"cup_levels", 1},
                            {"goal_rows", 60}}));
  EXPECT_EQ(rules.level, "");
  EXPECT_EQ(rules.queue, "");
}

TEST(Defaults, OfHandlingNeverChange) {
  const tetris::Handling handling;
  const Numbers numbers = flatten(handling);
  Values actual;
  for (const std::string& name : flattened_names(handling)) actual.emplace(name, numbers[actual.size()]);
  EXPECT_EQ(actual, (Values{{"das_ms", 167},
                            {"arr_ms", 33},
                            {"soft_drop_factor", 20},
                            {"das_cut_ms", 0},
                            {"reversal_drops_charge", 0},
                            {"guard_hard_drop", 1},
                            {"soft_drop_first", 0},
                            {"guard_soft_drop", 0},
                            {"initial_hold", 0},
                            {"initial_rotation", 0}}));
}

}  // namespace
}  // namespace stackrun::modes
