// stackrun-sim balance: measures whether Climb's rules reward what they are meant to.
#include "tools/sim/app/command.hpp"
#include "tools/sim/app/options.hpp"
#include "tools/sim/balance/rounds.hpp"

namespace stackrun::sim {
namespace {

using bots::BuildingStyle;

struct Options {
  int rounds = 200;
  int skill = 3;
  std::uint64_t seed = 1;
  std::vector<std::string> only;
  bool json = false;
};

struct Trial {
  std::string name;
  std::vector<BotTeam> teams;
  /// Teams change wells from round to round, unless the trial compares the wells.
  bool swaps_wells = true;
};

std::vector<Trial> trials(int skill) {
  const BotTeam plain = {skill, skill};
  return {{"even", {plain, plain}, false},
          {"four_teams", {plain, plain, plain, plain}, false},
          {"only_tetris", {plain, {skill, skill, BuildingStyle::only_tetris}}},
          {"weak_runner", {{skill, 4}, {skill, 1}}},
          {"never_clears", {plain, {skill, skill, BuildingStyle::never_clears}}},
          {"one_team", {plain}}};
}

Report measure(const Trial& trial, const Options& options) {
  Progress progress("rounds of " + trial.name, options.rounds);
  std::vector<Round> rounds;
  for (int index = 0; index < options.rounds; ++index) {
    progress(index);
    rounds.push_back(play_round(trial.teams, trial.swaps_wells ? index : 0, options.seed + index));
  }
  std::ranges::sort(rounds, {}, &Round::ticks);
  const auto totals = [&](auto TeamResult::*figure, int divisor) {
    std::vector<int> sums(trial.teams.size());
    for (const Round& round : rounds) {
      for (std::size_t team = 0; team < sums.size(); ++team) sums[team] += round.teams[team].*figure;
    }
    for (int& sum : sums) sum = (sum + divisor / 2) / divisor;
    return sums;
  };
  return {{"wins", totals(&TeamResult::won, 1)},
          {"median_s", rounds[rounds.size() / 2].ticks / ticks_per_second},
          {"longest_s", rounds.back().ticks / ticks_per_second},
          {"stuck", std::ranges::count(rounds, stuck_ticks, &Round::ticks)},
          {"reached_goal", std::ranges::count(rounds, true, &Round::reached_goal)},
          {"mean_height", totals(&TeamResult::height, options.rounds)},
          {"mean_lines", totals(&TeamResult::lines, options.rounds)},
          {"mean_items", totals(&TeamResult::items, options.rounds)},
          {"mean_mishaps", totals(&TeamResult::mishaps, options.rounds)}};
}

int run(const Options& options) {
  Report report;
  for (const Trial& trial : trials(options.skill)) {
    if (options.only.empty() || std::ranges::count(options.only, trial.name) > 0) {
      report[trial.name] = measure(trial, options);
    }
  }
  print(report, options.json);
  return 0;
}

Action configure(CLI::App& app) {
  const auto options = std::make_shared<Options>();
  std::vector<std::string> names;
  for (const Trial& trial : trials(options->skill)) names.push_back(trial.name);
  app.add_option("trial", options->only, "The trials to run; all by default")->check(CLI::IsMember(names));
  app.add_option("--rounds", options->rounds, "For each trial")->check(CLI::Range(1, 100'000));
  app.add_option("--skill", options->skill, "Of every bot that is not on trial")
      ->check(CLI::Range(0, bots::max_skill));
  app.add_option("--seed", options->seed, "Of the first round");
  app.add_flag("--json", options->json, "Print one line of JSON");
  return [options] { return run(*options); };
}

const Command command("balance", "Play rounds of Climb between bots of different kinds", configure);

}  // namespace
}  // namespace stackrun::sim
