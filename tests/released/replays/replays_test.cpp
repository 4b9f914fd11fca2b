// The replays that a release recorded still play to their hashes.
#include <set>

#include <gmock/gmock.h>

#include "tests/released/copy/released_copy.hpp"
#include "tools/sim/clients/replay_summary.hpp"

namespace stackrun {
namespace {

TEST(ReleasedReplays, EachPlaysToItsHashAndTogetherTheyCoverEveryReleasedMode) {
  const ReleasedCopy released;
  std::set<std::string> unplayed;
  for (const auto& entry : std::filesystem::directory_iterator(released / "replays")) {
    if (entry.path().extension() == ".replay") unplayed.insert(entry.path().filename().string());
  }

  std::set<std::string> modes;
  std::istringstream table(released.read("replays/hashes.txt"));
  std::string file;
  std::string hash;
  for (int matches = 0; table >> file >> hash >> matches; unplayed.erase(file)) {
    SCOPED_TRACE(file);
    sim::ReplaySummary summary;
    const auto play = [&] {
      for (const wire::Replay& replay : wire::read_replay_file(released / ("replays/" + file))) {
        EXPECT_FALSE(replay.cut_off);
        EXPECT_EQ(replay.start.setup.rules_version(), 1);
        modes.emplace(replay.start.setup.mode->name);
        summary.add(replay);
      }
    };
    EXPECT_EQ(error_of(play), "");
    EXPECT_EQ(summary.hash_text(), hash);
    EXPECT_EQ(summary.matches, matches);
  }

  EXPECT_THAT(unplayed, testing::IsEmpty());
  EXPECT_THAT(modes, testing::UnorderedElementsAre("marathon", "sprint", "ultra", "dig", "practice", "versus",
                                                   "royale", "race", "arena", "playground", "climb"));
}

}  // namespace
}  // namespace stackrun
