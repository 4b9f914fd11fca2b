#include "common/wire/replay.hpp"

#include <sstream>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "common/modes/catalog.hpp"
#include "common/session/replay_player.hpp"
#include "common/wire/convert.hpp"
#include "common/wire/frame.hpp"
#include "common/wire/match_log.hpp"
#include "common/wire/protocol.hpp"
#include "tools/sim/clients/simulation.hpp"

namespace stackrun::wire {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::string record(const modes::Mode& mode, int seconds, std::uint64_t* hash = nullptr) {
  std::ostringstream file;
  const sim::SimulationResult outcome = sim::simulate({.plan = {.mode = &mode, .players = 4},
                                                       .conditions = {100, 30, 1000},
                                                       .ticks = seconds * ticks_per_second,
                                                       .replays = &file});
  if (hash != nullptr) *hash = outcome.summary.hash;
  return file.str();
}

class EveryMode : public testing::TestWithParam<const modes::Mode*> {};

INSTANTIATE_TEST_SUITE_P(Modes, EveryMode,
                         testing::ValuesIn(modes::all_modes().begin(), modes::all_modes().end()),
                         [](const auto& each) { return std::string(each.param->name); });

TEST_P(EveryMode, SeekingToAnyTickEqualsPlayingToItOnEveryViewing) {
  const Replay replay = read_replays(record(*GetParam(), 15)).front();
  std::vector<std::uint64_t> played;
  std::vector<Cues> cues;
  for (ReplayCursor cursor(replay); std::ssize(played) <= replay.last_tick.count; cursor.step(cues)) {
    played.push_back(hash_worlds(cursor.match().worlds));
  }
  EXPECT_EQ(played.back(), hash_worlds(replay.end.worlds));

  session::ReplayPlayer player(replay);
  Random random{1};
  for (int seek = 0; seek < 60; ++seek) {
    player.seek({random.between(0, replay.last_tick.count)});
    EXPECT_EQ(hash_worlds(player.match().worlds), played[player.tick().count]);
    player.play(0.1);
    EXPECT_EQ(hash_worlds(player.match().worlds), played[player.tick().count]);
  }
}

// After every tick, the world is rewound to a blank one that has loaded the previous tick's keyframe.
// Stepping that again must give the real world, so state that a keyframe leaves out would show here.
TEST_P(EveryMode, EveryWorldSurvivesItsKeyframeAndARewindAtEveryTick) {
  const Replay replay = read_replays(record(*GetParam(), 15)).front();
  const modes::Setup setup = decode(encode(replay.start.setup), replay.start.setup.level);
  Cues cues;
  for (int index = 0; index < std::ssize(replay.start.worlds); ++index) {
    modes::World real = replay.start.worlds[index];
    const modes::World blank = setup.mode->make_world(setup, index, {});
    std::vector<Change> since_keyframe;
    modes::World rewound = real;
    for (const Change& change : replay.tracks[index]) {
      const auto* steps = std::get_if<Steps>(&change);
      for (int step = 0; step < (steps == nullptr ? 1 : steps->count); ++step) {
        since_keyframe.push_back(steps == nullptr ? change : Steps{1});
        ASSERT_TRUE(apply_change(real, since_keyframe.back(), cues));
        if (steps == nullptr) continue;
        for (const Change& again : since_keyframe) ASSERT_TRUE(apply_change(rewound, again, cues));
        ASSERT_EQ(rewound.first_difference(real), "") << "at tick " << real.tick().count;

        pb::Keyframe keyframe;
        ASSERT_TRUE(keyframe.ParseFromString(keyframe_of(real, index).SerializeAsString()));
        rewound = blank;
        load_keyframe(rewound, keyframe);
        ASSERT_EQ(rewound.hash(), real.hash());
        since_keyframe.clear();
      }
    }
    EXPECT_GT(real.tick().count, 60);
  }
}

TEST(Replays, OfSeveralMatchesGiveTheHashOfTheirRun) {
  std::uint64_t hash = 0;
  const std::vector<Replay> replays = read_replays(record(modes::dig, 120, &hash));
  sim::ReplaySummary summary;
  for (const Replay& replay : replays) summary.add(replay);
  EXPECT_GT(summary.matches, 1);
  EXPECT_EQ(summary.hash, hash);
}

// Never make this file again: players keep theirs, so a change of rules must go on playing it.
TEST(Replays, OfTheFirstReleaseStillPlay) {
  sim::ReplaySummary summary;
  for (const Replay& replay : read_replay_file(STACKRUN_SOURCE_DIR "/tests/unit/wire/version_1.replay")) {
    summary.add(replay);
  }
  EXPECT_EQ(summary.matches, 3);
  EXPECT_EQ(summary.hash_text(), "39f008d40e50894e");
}

TEST(Replays, PlayUpToACutAndSaySo) {
  const std::string whole = record(modes::versus, 10);
  const Replay full = read_replays(whole).front();
  EXPECT_FALSE(full.cut_off);
  Tick reached;
  for (std::size_t size = whole.size() / 2; size < whole.size(); size += 7) {
    const Replay cut = read_replays(whole.substr(0, size)).front();
    EXPECT_TRUE(cut.cut_off);
    EXPECT_GE(cut.last_tick, std::exchange(reached, cut.last_tick));
  }
  EXPECT_GT(reached, full.last_tick - 60);
  EXPECT_THAT([&] { read_replays(whole.substr(0, 20)); }, ThrowsMessage<ReplayError>(HasSubstr("cut off")));
}

TEST(Replays, NeverPassAsWholeWithAnyByteChanged) {
  const std::string whole = record(modes::versus, 3);
  for (std::size_t at = 0; at < whole.size(); at += 3) {
    std::string damaged = whole;
    damaged[at] = static_cast<char>(damaged[at] ^ 0x11);
    try {
      // A length that now points past the end cannot be told from a cut.
      EXPECT_TRUE(read_replays(damaged).back().cut_off) << "byte " << at;
    } catch (const ReplayError& error) {
      EXPECT_THAT(error.what(), HasSubstr("replay"));
    }
  }
}

TEST_P(EveryMode, AReplayOfNewerRulesIsRefusedWithBothVersions) {
  const modes::GameInfo game = modes::info_of(GetParam()->game);
  pb::ReplayHeader header;
  header.set_format_version(replay_format_version);
  header.set_rules_version(game.newest_rules_version + 1);
  header.mutable_start()->mutable_setup()->set_mode(std::string(GetParam()->name));
  const std::string both =
      fmt::format("versions 1 to {} of the {} rules, and not version {}; that needs a newer",
                  game.newest_rules_version, game.title, game.newest_rules_version + 1);
  EXPECT_THAT([&] { read_replays(std::string(replay_magic) + frame_of(header)); },
              ThrowsMessage<ReplayError>(HasSubstr(both)));
}

TEST(Replays, OfANewerVersionAreRefusedByName) {
  pb::ReplayHeader header;
  header.set_format_version(replay_format_version + 1);
  EXPECT_THAT([&] { read_replays(std::string(replay_magic) + frame_of(header)); },
              ThrowsMessage<ReplayError>(HasSubstr("format version 2, and this program plays version 1")));
  EXPECT_THAT([] { read_replay_file("no-such.replay"); },
              ThrowsMessage<ReplayError>(HasSubstr("no-such.replay: ")));
}

}  // namespace
}  // namespace stackrun::wire
