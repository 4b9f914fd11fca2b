#include <algorithm>
#include <map>

#include <gmock/gmock.h>

#include "client/games/match_sounds.hpp"
#include "common/modes/catalog.hpp"
#include "common/tetris/events.hpp"

namespace stackrun::audio {
namespace {

using testing::ElementsAre;

struct Recording {
  std::vector<Effect> effects;
  float last_volume = 0;
  std::map<int, float> loops;
};

/// Effects are loaded first and in order, so a clip's number is its effect.
class RecordingSpeaker final : public platform::Speaker {
 public:
  explicit RecordingSpeaker(Recording& recording) : recording_(recording) {}
  int load(const platform::Samples& /*samples*/) override { return clips_++; }
  void play(int clip, const platform::Playback& playback) override {
    recording_.effects.push_back(static_cast<Effect>(clip));
    recording_.last_volume = playback.volume;
  }
  void loop(int clip, float volume) override { recording_.loops[clip] = volume; }

 private:
  Recording& recording_;
  int clips_ = 0;
};

class AudioTest : public testing::Test {
 protected:
  AudioTest() { audio.prepare_effects(); }

  Recording recording;
  Audio audio{std::make_unique<RecordingSpeaker>(recording)};
  modes::Setup setup{.mode = &modes::versus};
  session::Scene scene{.setup = &setup, .own_seats = {0}};
  games::MatchSounds sounds;
};

int peak(const platform::Samples& samples) {
  const auto [low, high] = std::ranges::minmax(samples.values);
  return std::max<int>(-low, high);
}

TEST(Synthesis, EveryEffectIsAudibleUnclippedAndFreeOfClicksAtItsEnds) {
  for (int index = 0; index < effect_count; ++index) {
    SCOPED_TRACE(index);
    const platform::Samples samples = synthesise(static_cast<Effect>(index));
    EXPECT_GT(peak(samples), 1500);
    EXPECT_LT(peak(samples), 29000);
    EXPECT_EQ(samples.values.front(), 0);
    EXPECT_EQ(samples.values.back(), 0);
  }
}

TEST(Synthesis, EveryTuneIsLongUnclippedAndLoopsWithoutAJump) {
  for (const Tune tune : all_tunes) {
    SCOPED_TRACE(tune_name(tune));
    const platform::Samples samples = synthesise(tune);
    EXPECT_GT(std::ssize(samples.values), 30 * samples.rate_hz * samples.channels);
    EXPECT_GT(peak(samples), 8000);
    EXPECT_LT(peak(samples), 29000);
    EXPECT_NEAR(samples.values.back(), samples.values[1], 500);
  }
}

TEST_F(AudioTest, VolumesScaleEffectsAndZeroSilencesThem) {
  audio.set_volumes({.master = 1, .effects = 0.5F});
  audio.play(Effect::coin);
  audio.set_volumes({.master = 0});
  audio.play(Effect::jump);
  EXPECT_THAT(recording.effects, ElementsAre(Effect::coin));
  EXPECT_FLOAT_EQ(recording.last_volume, 0.25F);
}

TEST_F(AudioTest, CopiesOfAnEffectInOneFrameSoundOnce) {
  audio.play(Effect::shift);
  audio.play(Effect::shift);
  audio.update(0.03F);
  audio.play(Effect::shift);
  EXPECT_EQ(recording.effects.size(), 2U);
}

TEST_F(AudioTest, MusicFadesInAndOut) {
  audio.prepare(Tune::menu);
  audio.set_volumes({1, 1, 1});
  audio.play_music(Tune::menu);
  audio.update(0.35F);
  EXPECT_NEAR(recording.loops[effect_count], 0.5, 0.01);
  audio.play_music(std::nullopt);
  audio.update(1);
  EXPECT_EQ(recording.loops[effect_count], 0);
}

TEST_F(AudioTest, TheCountdownSoundsOnceForEachSecondAndThenGo) {
  for (scene.clock_ticks = -180; scene.clock_ticks < 60; scene.clock_ticks += 10) {
    sounds.play(audio, scene, 0);
    audio.update(0.1F);
  }
  EXPECT_THAT(recording.effects, ElementsAre(Effect::count, Effect::count, Effect::count, Effect::go));
}

TEST_F(AudioTest, OnlyTheFollowedBoardIsHeard) {
  scene.cues = {{0, make_cue(tetris::CueKind::hold, 0, {})}, {1, make_cue(tetris::CueKind::lock, 0, {})}};
  sounds.play(audio, scene, 0);
  EXPECT_THAT(recording.effects, ElementsAre(Effect::hold));
}

}  // namespace
}  // namespace stackrun::audio
