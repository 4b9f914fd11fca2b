#include "tools/sim/soak/soak.hpp"

#include <gmock/gmock.h>

#include "common/modes/catalog.hpp"

namespace stackrun::sim {
namespace {

TEST(Soak, ASliceOfSeedsPasses) {
  for (std::uint64_t seed = 1; seed <= 150; ++seed)
    EXPECT_EQ(soak({.seed = seed}).failure, "") << "seed " << seed;
}

TEST(Soak, AnInjectedDesyncIsCaughtAndLocatedInEveryMode) {
  for (std::uint64_t seed = 1; seed <= modes::all_modes().size(); ++seed) {
    EXPECT_THAT(soak({.seed = seed, .desync_at_tick = 37}).failure,
                testing::ContainsRegex("at tick 37, [a-z_]+"));
  }
}

}  // namespace
}  // namespace stackrun::sim
