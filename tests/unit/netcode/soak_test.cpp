#include "tools/sim/soak/soak.hpp"

#include <gmock/gmock.h>

#include "common/modes/catalog.hpp"
#include "tools/sim/soak/evening.hpp"

namespace stackrun::sim {
namespace {

TEST(Soak, ASliceOfSeedsPasses) {
  for (std::uint64_t seed = 1; seed <= 150; ++seed)
    EXPECT_EQ(soak({.seed = seed}).failure, "") << "seed " << seed;
}

TEST(Soak, ASliceOfEveningsPassesAndGivesEveryCheckSomethingToDo) {
  Tally tally;
  for (std::uint64_t seed = 1; seed <= 150; ++seed)
    EXPECT_EQ(play_evening(seed, tally), "") << "seed " << seed;
  EXPECT_THAT(
      (std::array{tally.runs, tally.record_replays, tally.series_points, tally.ratings, tally.unrated_duels,
                  tally.timed_starts, tally.kicks, tally.full_shares, tally.crashes, tally.seats_taken_back}),
      testing::Each(testing::Gt(0)));
}

TEST(Soak, AnEveningFollowsFromItsSeed) {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    Tally first;
    Tally second;
    EXPECT_EQ(play_evening(seed, first), play_evening(seed, second));
    EXPECT_EQ(first, second) << "seed " << seed;
  }
}

TEST(Soak, AnInjectedDesyncIsCaughtAndLocatedInEveryMode) {
  for (std::uint64_t seed = 1; seed <= modes::all_modes().size(); ++seed) {
    EXPECT_THAT(soak({.seed = seed, .desync_at_tick = 37}).failure,
                testing::ContainsRegex("at tick 37, [a-z_]+"));
  }
}

}  // namespace
}  // namespace stackrun::sim
