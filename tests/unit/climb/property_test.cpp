// Seeded random keys, events and keyframes, against what must always hold. A failure names its seed.
#include <gtest/gtest.h>

#include "common/bots/bot_match.hpp"
#include "common/climb/world.hpp"
#include "common/core/random.hpp"
#include "common/modes/catalog.hpp"

namespace stackrun::climb {
namespace {

constexpr int seats = 8;

Input any_input(Random& random) {
  return {static_cast<std::uint8_t>(random.below(seats)),
          static_cast<Key>(random.below(static_cast<int>(Key::retry))), random.percent(55)};
}

bool anybody_is_inside_a_cell(const modes::World& world) {
  return std::ranges::any_of(world.as<World>().wells, [](const Well& well) {
    return std::ranges::any_of(well.climbers, [&](const Climber& climber) {
      return !climber.mishap && well.solids().overlaps(climber.box());
    });
  });
}

/// Two teams of four stand-ins, whose keys somebody else presses too.
struct RandomRound : bots::BotMatch {
  explicit RandomRound(std::uint64_t seed)
      : BotMatch(
            {.mode = &modes::climb_mode, .rules = {.teams = 2}, .seats = std::vector<modes::Seat>(seats)},
            {bots::stand_in_skill}, seed),
        random{seed} {}

  /// Gives false if a runner was inside a cell after any input, or after the step.
  bool play_tick(int extra_input_percent) {
    inputs.clear();
    bots::ask_bots(players, match, inputs);
    if (random.percent(extra_input_percent)) inputs.push_back({.input = any_input(random)});
    for (const modes::Match::SeatInput& pressed : inputs) {
      match.apply(0, pressed.input);
      if (anybody_is_inside_a_cell(match.world(0))) return false;
    }
    match.play_tick();
    return !anybody_is_inside_a_cell(match.world(0));
  }

  Random random;
};

TEST(Always, NoRunnerIsLeftInsideACellAndEveryStateIsAValidKeyframe) {
  int lines = 0;
  int rocks = 0;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    RandomRound round(seed);
    modes::World loaded = round.match.world(0);
    for (int tick = 0; !round.match.finished(); ++tick) {
      ASSERT_TRUE(round.play_tick(static_cast<int>(seed % 4) * 30)) << "seed " << seed << ", tick " << tick;
      ASSERT_TRUE(tick % 16 != 0 || loaded.load(round.match.world(0).save())) << "seed " << seed;
    }
    const Well& well = round.world<World>().wells.front();
    lines += well.game.stats.lines;
    rocks += well.rubble_rolls.drawn;
  }
  EXPECT_GT(lines, 100);
  EXPECT_GT(rocks, 100);
}

TEST(Always, AnyKeyframeThatLoadsCanBePlayed) {
  RandomRound round(1);
  for (int tick = 0; tick < 1250; ++tick) round.play_tick(10);
  const Numbers sound = round.match.world(0).save();
  Random& random = round.random;
  int accepted = 0;
  for (int attempt = 0; attempt < 4000; ++attempt) {
    Numbers numbers = sound;
    const std::array<std::int64_t, 8> values = {
        0, 1, -1, 255, INT32_MAX, INT32_MIN, random.between(-70'000, 70'000), random.below(40)};
    for (int change = 0; change < 2; ++change) {
      numbers[random.below(static_cast<int>(numbers.size()))] = values[random.below(values.size())];
    }
    modes::World world = round.match.world(0);
    if (!world.load(numbers)) continue;
    ++accepted;
    Cues cues;
    for (int tick = 0; tick < 40; ++tick) {
      const auto value = static_cast<std::int32_t>(values[random.below(values.size())]);
      world.apply(Event{static_cast<std::uint8_t>(random.below(70)), {value, random.between(-1, 4)}}, cues);
      world.apply(any_input(random), cues);
      world.step(cues);
    }
    EXPECT_LE(world.positions().size(), std::size_t{max_players});
  }
  EXPECT_GT(accepted, 500);
}

}  // namespace
}  // namespace stackrun::climb
