// Runs each fuzz target over its seeds, which must still reach the code that it is for.
#include <gtest/gtest.h>
#include <spdlog/spdlog.h>

#include "tests/fuzz/targets/mutation.hpp"

namespace stackrun::fuzz {
namespace {

void expect_seeds_to_get_through(const Target& target) {
  spdlog::set_level(spdlog::level::err);
  EXPECT_FALSE(target.run(""));
  const std::vector<std::string> seeds = target.seeds();
  ASSERT_FALSE(seeds.empty());
  for (std::size_t index = 0; index < seeds.size(); ++index) {
    EXPECT_TRUE(target.run(seeds[index])) << "seed " << index + 1;
  }
}

TEST(FuzzSeeds, AreDecodedAsFrames) { expect_seeds_to_get_through(frame_decoder); }
TEST(FuzzSeeds, MakeTheServerPlayAMatch) { expect_seeds_to_get_through(server_session); }
TEST(FuzzSeeds, MakeTheClientShowAMatch) { expect_seeds_to_get_through(client_session); }
TEST(FuzzSeeds, LoadAsPlayableLevels) { expect_seeds_to_get_through(level_loader); }
TEST(FuzzSeeds, PlayAsReplays) { expect_seeds_to_get_through(replay_reader); }
TEST(FuzzSeeds, AreServedThePage) { expect_seeds_to_get_through(http_request); }
TEST(FuzzSeeds, OpenAWebSocketAndCarryBytes) { expect_seeds_to_get_through(websocket); }

TEST(FuzzMutation, MostlyChangesAScriptAndKeepsItsFramesWhole) {
  const std::string seed = frame_decoder.seeds().front();
  int changed_and_whole = 0;
  for (unsigned count = 0; count < 200; ++count) {
    const std::string mutant = mutate(seed, frame_decoder, count, [](std::string& bytes) { bytes += '!'; });
    if (frame_decoder.run(mutant) && mutant != seed) ++changed_and_whole;
  }
  EXPECT_GT(changed_and_whole, 100);
}

}  // namespace
}  // namespace stackrun::fuzz
