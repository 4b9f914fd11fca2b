// The shipped levels against their stored runs and against the bots.
#include <filesystem>
#include <fstream>

#include <gtest/gtest.h>

#include "common/levels/library.hpp"
#include "common/platformer/safe_places.hpp"
#include "tests/unit/platformer_bots/play.hpp"

namespace stackrun::bots {
namespace {

using platformer::Level;
using platformer::Version;

constexpr std::string_view run_format = "stackrun-run-1";

std::vector<std::shared_ptr<const Level>> shipped_for(std::string_view mode) {
  std::vector<std::string> complaints;
  return levels::Library::load(std::nullopt, complaints).for_mode(mode);
}

/// The runs of version 1 are in `runs`, and those of each later version in a folder such as `runs/v2`.
std::filesystem::path run_file(const Level& level, Version version) {
  std::filesystem::path folder =
      std::filesystem::path(STACKRUN_SOURCE_DIR) / "tests/unit/platformer_bots/runs";
  if (version != Version::v1) folder /= "v" + std::to_string(static_cast<int>(version));
  return folder / (level.name + ".txt");
}

/// A run file is the format's name and the finishing time, and then a line for each tick that has input,
/// such as `12 -jump +dash`.
void write_run(const Level& level, const FinishingRun& route) {
  const std::filesystem::path path = run_file(level, Version::newest);
  std::filesystem::create_directories(path.parent_path());
  std::ofstream file(path, std::ios::binary);
  file << run_format << ' ' << route.finish_ticks;
  int tick = -1;
  for (const TimedInput& timed : route.inputs) {
    if (std::exchange(tick, timed.tick) != timed.tick) file << '\n' << tick;
    file << (timed.input.down ? " +" : " -") << key_name(timed.input.key);
  }
  file << '\n';
}

std::optional<FinishingRun> read_run(const Level& level, Version version) {
  std::ifstream file(run_file(level, version));
  FinishingRun route;
  std::string word;
  if (!(file >> word >> route.finish_ticks) || word != run_format) return std::nullopt;
  for (int tick = 0; file >> word;) {
    if (const std::optional<Key> key = key_named(word.substr(1))) {
      route.inputs.push_back({tick, {.key = *key, .down = word.front() == '+'}});
    } else {
      tick = std::stoi(word);
    }
  }
  return route;
}

TEST(ShippedLevels, EachRaceHasAStoredRunThatFinishesItUnderEachVersion) {
  const auto races = shipped_for("race");

  for (int number = 1; number <= static_cast<int>(Version::newest); ++number) {
    const auto version = static_cast<Version>(number);
    int runs = 0;
    for (const auto& level : races) {
      SCOPED_TRACE(run_file(*level, version));
      const std::optional<FinishingRun> run = read_run(*level, version);
      if (!run && version != Version::newest) continue;  // The level is newer than that version.
      ASSERT_TRUE(run) << "there is no stored run; docs/platformer.md says how to make one";
      EXPECT_GT(run->finish_ticks, 0);
      EXPECT_EQ(replay(level, run->inputs, version), run->finish_ticks);
      ++runs;
    }
    EXPECT_GE(runs, 8) << "version " << number;
  }
}

TEST(ShippedLevels, HaveOnlySpawnsAndCheckpointsThatAreSafe) {
  for (const std::string_view mode : {"race", "arena", "playground"}) {
    for (const auto& level : shipped_for(mode)) {
      const auto compiled_level = platformer::compile_level(level, {});
      EXPECT_FALSE(compiled_level->has_unsafe_checkpoint) << level->name;
      for (const Box& spawn : compiled_level->spawns) {
        EXPECT_TRUE(is_safe_place(*compiled_level, spawn))
            << level->name << " at " << spawn.x << ", " << spawn.y;
      }
    }
  }
}

TEST(ShippedLevels, BotsOfEverySkillFinishEachRaceInTheUsualTime) {
  for (const auto& level : shipped_for("race")) {
    BotMatch game(setup_on(modes::race, *level, max_skill), {1, 2, 3, 4, 5});
    game.play(modes::Rules{}.time_limit_s * ticks_per_second);
    for (int seat = 0; seat < max_skill; ++seat) {
      EXPECT_TRUE(score(game, seat)) << level->name << ", skill " << seat + 1;
    }
    EXPECT_LT(score(game, max_skill - 1), score(game, 0)) << level->name;
  }
}

TEST(ShippedLevels, RacersOfEverySkillSetOffWithinThreeSeconds) {
  for (const auto& level : shipped_for("race")) {
    for (int skill = 1; skill <= max_skill; ++skill) {
      BotMatch game(setup_on(modes::race, *level, 1), {skill});
      for (int tick = 0; tick < 3 * ticks_per_second && game.inputs.empty(); ++tick) game.play(1);
      EXPECT_FALSE(game.inputs.empty()) << level->name << ", skill " << skill;
    }
  }
}

TEST(ShippedLevels, BotsAndStandInsScoreInEachArena) {
  for (const auto& level : shipped_for("arena")) {
    for (const int skill : {stand_in_skill, 2}) {
      BotMatch game(setup_on(modes::arena, *level, 4, {.score_limit = 1}), {skill});
      game.play(60 * ticks_per_second);
      EXPECT_GT(total_score(game), 0) << level->name << skill;
    }
  }
}

/// Not a test but a tool, which runs only when asked for by name.
TEST(ShippedLevels, DISABLED_RewriteTheStoredRuns) {
  for (const auto& level : shipped_for("race")) {
    const std::optional<FinishingRun> route = find_route(level);
    ASSERT_TRUE(route) << level->name;
    write_run(*level, *route);
  }
}

}  // namespace
}  // namespace stackrun::bots
