// Ways to see how bots have played: their scores, and the replay of a route.
#pragma once

#include "common/bots/bot_match.hpp"
#include "common/bots/platformer_route.hpp"
#include "tests/support/platformer/drawn_setup.hpp"

namespace stackrun::bots {

inline std::optional<std::int64_t> score(const BotMatch& game, int seat) {
  return game.match.state().standings[seat].score;
}

inline std::int64_t total_score(const BotMatch& game) {
  std::int64_t total = 0;
  for (const modes::Standing& standing : game.match.state().standings) total += standing.score.value_or(0);
  return total;
}

/// The time in which the inputs finish a race, or zero if they do not.
inline int replay(std::shared_ptr<const platformer::Level> level, const std::vector<TimedInput>& inputs,
                  platformer::Version version = platformer::Version::newest) {
  platformer::Config config = modes::race_config;
  config.version = version;
  platformer::World world = platformer::make_world(platformer::compile_level(std::move(level), config));
  Cues cues;
  for (const TimedInput& timed : inputs) {
    while (world.clock_ticks < timed.tick) world.step(cues);
    world.apply(timed.input, cues);
  }
  for (int tick = 0; tick < 10 * ticks_per_second; ++tick) world.step(cues);
  return world.run.finish_ticks;
}

}  // namespace stackrun::bots
