#include <gmock/gmock.h>

#include "client/platform/desktop/system_fonts.hpp"
#include "client/views/assets.hpp"
#include "client/views/platformer/camera.hpp"
#include "client/views/tetris/tetris_stats.hpp"

namespace stackrun::views {
namespace {

constexpr Vec2 view_size{320, 180};
constexpr Vec2 level_size{4000, 4000};

TEST(Formatting, TimesCountsAndPlacesReadAsPeopleWriteThem) {
  EXPECT_EQ(format_time(62 * 60 + 21), "1:02.35");
  EXPECT_EQ(format_time(59), "0:00.98");
  EXPECT_EQ(format_seconds(61), "0:02");
  EXPECT_EQ(format_count(1234567), "1,234,567");
  EXPECT_EQ(format_count(-123), "-123");
  EXPECT_EQ(format_place(1) + format_place(12) + format_place(23) + format_place(100), "1st12th23rd100th");
  EXPECT_EQ(format_score(modes::Metric::time_ticks, {}), "–");
}

TEST(Formatting, RatesComeFromTheTicksPlayed) {
  const tetris::Stats stats{.ticks = 1200, .pieces = 50, .keys = 160, .attack = 21};
  EXPECT_EQ(pieces_per_second(stats), "2.50");
  EXPECT_EQ(attack_per_minute(stats), "63.0");
  EXPECT_EQ(keys_per_piece(stats), "3.20");
  EXPECT_EQ(pieces_per_second({}) + keys_per_piece({}), "0.000.00");
}

TEST(Camera, KeepsAFastRunnerInViewAndLooksAhead) {
  Camera camera;
  Rect view;
  Vec2 runner{500, 500};
  for (int frame = 0; frame < 180; ++frame) {
    runner += {1.5, 12};
    view = camera.follow(runner, view_size, level_size, 1.0F / 60);
    ASSERT_TRUE(view.contains(runner));
  }
  EXPECT_GT(view.centre().x, runner.x + 10);
}

TEST(Camera, StopsAtTheLevelsEdgeAndCentresALevelThatFits) {
  EXPECT_EQ(Camera().follow({3, 3990}, view_size, level_size, 0), Rect(0, 3820, 320, 180));
  EXPECT_EQ(Camera().follow({3, 3}, view_size, {100, 100}, 0).centre(), Vec2(50, 50));
}

TEST(Camera, MovesAlikeAtAnyFrameRate) {
  const auto after_a_second = [](int frames) {
    Camera camera;
    Rect view;
    for (int frame = 0; frame <= frames; ++frame) {
      view = camera.follow({500 + 90.0 * frame / frames, 500}, view_size, level_size,
                           1 / static_cast<float>(frames));
    }
    return view.x;
  };
  EXPECT_NEAR(after_a_second(60), after_a_second(240), 1.5);
}

TEST(Assets, AMissingFontIsNamedAndLoadingStillFinishes) {
  platform::SystemFonts fonts("No Such Family");
  Canvas canvas(fonts);
  audio::Audio silent(nullptr);
  Assets assets(fonts, canvas, silent);
  while (!assets.ready()) {
    const float before = assets.progress();
    assets.prepare_next();
    ASSERT_GT(assets.progress(), before);
  }
  EXPECT_EQ(assets.progress(), 1);
  EXPECT_THAT(assets.missing(), testing::ElementsAre(testing::HasSubstr("No Such Family")));
}

}  // namespace
}  // namespace stackrun::views
