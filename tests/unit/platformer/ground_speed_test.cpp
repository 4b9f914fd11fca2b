// Which way of crossing flat ground is the fastest.
#include <gtest/gtest.h>

#include "tests/unit/platformer/game.hpp"

namespace stackrun::platformer {
namespace {

/// Taps are repeated with this period. Zero is never.
struct Rhythm {
  int period_ticks = 0;
  int jump_delay_ticks = 0;  ///< From each tap of dash to a tap of jump; 0 for no jump.
};

/// The mean speed over ten seconds of holding right.
int mean_px_per_s(Version version, Rhythm rhythm, char floor = '#') {
  constexpr int seconds = 10;
  Drawing track = raised(8, {std::string(400, '.'), std::string(400, '.'), std::string(400, floor)});
  track[9][1] = 'S';
  Game game(track, under(version));
  const int start = game.box().x;
  game.press(Key::right);
  for (int tick = 0; tick < seconds * ticks_per_second; ++tick) {
    const int phase = rhythm.period_ticks > 0 ? tick % rhythm.period_ticks : -1;
    if (phase == 0) game.tap(Key::dash);
    if (phase > 0 && phase == rhythm.jump_delay_ticks) game.tap(Key::jump);
    game.step();
  }
  return (game.box().x - start) / seconds;
}

int best_mashing_px_per_s(Version version, char floor = '#') {
  int best = 0;
  for (int period = 1; period <= 30; ++period) best = std::max(best, mean_px_per_s(version, {period}, floor));
  return best;
}

/// The jump comes in the last ticks of each dash.
int best_long_jumps_px_per_s(Version version, char floor = '#') {
  int best = 0;
  for (int period = 13; period <= 28; ++period) {
    for (int delay = 6; delay <= 9; ++delay)
      best = std::max(best, mean_px_per_s(version, {period, delay}, floor));
  }
  return best;
}

TEST(GroundSpeed, LongJumpsBeatMashingDashAtAnyRateWhichBeatsRunning) {
  EXPECT_GT(best_long_jumps_px_per_s(Version::v2) * 100, best_mashing_px_per_s(Version::v2) * 110);
  EXPECT_GT(best_long_jumps_px_per_s(Version::v2, '~'), best_mashing_px_per_s(Version::v2, '~'));
  EXPECT_GT(best_mashing_px_per_s(Version::v2), mean_px_per_s(Version::v2, {}));
}

TEST(GroundSpeed, MashingDashIsFastestInVersion1AndLongJumpsAreTheSameInBoth) {
  EXPECT_GT(best_mashing_px_per_s(Version::v1), best_long_jumps_px_per_s(Version::v1));
  EXPECT_EQ(best_long_jumps_px_per_s(Version::v1), best_long_jumps_px_per_s(Version::v2));
}

TEST(GroundSpeed, OnlyASecondDashAlongTheGroundHasTheLongerCooldown) {
  const auto ticks_between_dashes = [](std::optional<Key> other) {
    Game game(raised(12, {"....................", ".S..................", "####################"}));
    game.tap(Key::dash);
    game.step();
    for (int ticks = 1;; ++ticks) {
      if (other && ticks == 8) game.press(*other);
      game.tap(Key::dash);
      game.step();
      if (game.count(CueKind::dash) == 2 || ticks == 100) return ticks;
    }
  };
  EXPECT_EQ(ticks_between_dashes(std::nullopt), 21);
  EXPECT_EQ(ticks_between_dashes(Key::up), 12);
  EXPECT_EQ(ticks_between_dashes(Key::jump), 12);
}

}  // namespace
}  // namespace stackrun::platformer
