// Plays rounds of Climb between teams of bots, with no network, and counts what happened.
#pragma once

#include <vector>

#include "common/bots/climb_bot.hpp"

namespace stackrun::sim {

/// A builder and one runner.
struct BotTeam {
  int builder_skill = 3;
  int runner_skill = 3;
  bots::BuildingStyle style = bots::BuildingStyle::mixed;
};

/// The lava ends a round long before this, so one that gets here is stuck.
inline constexpr int stuck_ticks = 10 * 60 * ticks_per_second;

struct TeamResult {
  bool won = false;  ///< Alone in first place.
  int height = 0;
  int lines = 0;
  int items = 0;
  int mishaps = 0;
};

struct Round {
  int ticks = 0;
  bool reached_goal = false;
  std::vector<TeamResult> teams;
};

/// The first team takes the well `first_well`, and the others those after it.
Round play_round(const std::vector<BotTeam>& teams, int first_well, std::uint64_t seed);

}  // namespace stackrun::sim
