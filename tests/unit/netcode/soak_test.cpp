#include "tools/sim/soak/soak.hpp"

#include <gmock/gmock.h>

namespace stackrun::sim {
namespace {

TEST(Soak, ASliceOfSeedsPasses) {
  for (std::uint64_t seed = 1; seed <= 150; ++seed)
    EXPECT_EQ(soak({.seed = seed}).failure, "") << "seed " << seed;
}

TEST(Soak, APlantedDesyncIsCaughtAndLocated) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    EXPECT_THAT(soak({.seed = seed, .desync_at_tick = 37}).failure,
                testing::ContainsRegex("at tick 37, .*score"));
  }
}

}  // namespace
}  // namespace stackrun::sim
