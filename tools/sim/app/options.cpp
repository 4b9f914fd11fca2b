#include "tools/sim/app/options.hpp"

#include <iostream>

#include "common/modes/catalog.hpp"

namespace stackrun::sim {
namespace {

void set_rule(modes::Rules& rules, const std::string& assignment) {
  const std::string name = assignment.substr(0, assignment.find('='));
  const modes::RuleInfo* rule = modes::find_rule(name);
  if (rule == nullptr || name == assignment) {
    std::string message = "write NAME=VALUE, with one of these names:";
    for (const modes::RuleInfo& each : modes::rule_table()) message += " " + std::string(each.name);
    throw CLI::ValidationError("--rule", message);
  }
  const std::string value = assignment.substr(name.size() + 1);
  const auto choice = std::ranges::find(rule->choices, value);
  if (choice != rule->choices.end()) {
    rules.*rule->field = rule->min + static_cast<int>(choice - rule->choices.begin());
  } else if (!CLI::detail::lexical_cast(value, rules.*rule->field)) {
    throw CLI::ValidationError("--rule", "\"" + value + "\" is no value for " + name);
  }
  if (const std::string problem = modes::rules_problem(rules); !problem.empty()) {
    throw CLI::ValidationError("--rule", problem);
  }
}

}  // namespace

void add_game_options(CLI::App& app, const modes::Mode*& mode, modes::Rules& rules) {
  const auto set_mode = [&mode](const std::string& name) {
    mode = modes::find_mode(name);
    if (mode == nullptr) throw CLI::ValidationError("--mode", modes::unknown_mode_message(name));
  };
  const auto set_rules = [&rules](const std::vector<std::string>& assignments) {
    for (const std::string& assignment : assignments) set_rule(rules, assignment);
  };
  app.add_option_function<std::string>("--mode", set_mode, "The mode to play")->required();
  app.add_option("--level", rules.level, "A level's name; the mode's first by default");
  app.add_option_function<std::vector<std::string>>("--rule", set_rules,
                                                    "NAME=VALUE, such as attack=multiplier")
      ->allow_extra_args(false);
}

void print(const Report& report, bool json) {
  if (json) {
    std::cout << report.dump() << '\n';
    return;
  }
  for (const auto& [name, value] : report.items()) {
    std::cout << name << ": " << (value.is_string() ? value.get<std::string>() : value.dump()) << '\n';
  }
}

void Progress::operator()(std::int64_t done) {
  const auto now = std::chrono::steady_clock::now();
  if (now - last_printed_ < std::chrono::seconds(5)) return;
  last_printed_ = now;
  std::cerr << done << " of " << total_ << ' ' << unit_ << '\n';
}

}  // namespace stackrun::sim
