// Ways to watch bots play: a match in which every seat is one, and the replay of a route.
#pragma once

#include "common/bots/bot.hpp"
#include "common/bots/platformer_route.hpp"
#include "tests/unit/platformer_modes/drawn_setup.hpp"

namespace stackrun::bots {

struct BotMatch {
  /// `skills` is by seat.
  BotMatch(const modes::Setup& setup, const std::vector<int>& skills, std::uint64_t seed = 1)
      : match(setup, seed) {
    for (int seat = 0; seat < std::ssize(skills); ++seat) {
      bots.push_back(make_platformer_bot(setup, seat, skills[seat], seed * 1000 + seat));
    }
  }

  void play(int ticks) {
    for (; ticks > 0 && !match.finished(); --ticks) {
      std::vector<modes::Match::SeatInput> inputs;
      for (int seat = 0; seat < std::ssize(bots); ++seat) {
        std::vector<Input> own;
        bots[seat]->act(match.world(match.setup().mode->world_of(seat)), own);
        for (const Input& input : own) {
          inputs.push_back({seat, input});
          if (!carries_point(input.key)) ++key_changes;
        }
      }
      match.play_tick(inputs);
    }
  }

  const platformer::World& world(int index = 0) const {
    return modes::platformer_world(match.table(), index);
  }
  std::optional<std::int64_t> score(int seat) const { return match.table().standings[seat].score; }

  modes::Match match;
  std::vector<std::unique_ptr<Bot>> bots;
  int key_changes = 0;
};

/// The time in which the inputs finish a race, or zero if they do not.
inline int replay(std::shared_ptr<const platformer::Level> level, const std::vector<TimedInput>& inputs) {
  platformer::World world =
      platformer::make_world(platformer::make_stage(std::move(level), {platformer::Contest::race}));
  Cues cues;
  for (const TimedInput& timed : inputs) {
    while (world.clock_ticks < timed.tick) world.step(cues);
    world.apply(timed.input, cues);
  }
  for (int tick = 0; tick < 10 * ticks_per_second; ++tick) world.step(cues);
  return world.run.finish_ticks;
}

}  // namespace stackrun::bots
