#include "client/games/match_view.hpp"

#include <set>

#include <gtest/gtest.h>

#include "client/games/game_traits.hpp"
#include "client/platform/desktop/system_fonts.hpp"
#include "client/views/platformer/level_thumbnail.hpp"
#include "common/bots/bot_match.hpp"
#include "common/modes/catalog.hpp"
#include "common/platformer/events.hpp"

namespace stackrun::views {
namespace {

/// A floor, with a spawn near its left end and a finish at its right.
std::shared_ptr<const platformer::Level> flat_level(int width, int height) {
  platformer::Level level{.title = "Flat", .width = width, .height = height};
  level.tiles.resize(width * height);
  std::fill(level.tiles.end() - width, level.tiles.end(), platformer::Tile::solid);
  const int floor_px = (height - 1) * platformer::tile_px;
  level.objects = {{platformer::ObjectKind::spawn, {40, floor_px, 0, 0}},
                   {platformer::ObjectKind::finish, {(width - 1) * platformer::tile_px, floor_px, 0, 0}}};
  return std::make_shared<platformer::Level>(level);
}

modes::Setup setup_for(const modes::Mode& mode, int players, Point level_tiles = {40, 23}) {
  modes::Setup setup{.mode = &mode};
  if (mode.needs_level()) setup.level = flat_level(level_tiles.x, level_tiles.y);
  for (int seat = 0; seat < players; ++seat) setup.seats.push_back({"Player " + std::to_string(seat), seat});
  return setup;
}

/// A match of stand-in bots, and its view.
struct ViewedMatch : bots::BotMatch {
  explicit ViewedMatch(const modes::Setup& setup) : BotMatch(setup, {bots::stand_in_skill}), view(setup) {}

  void draw(Vec2 size_px, int followed = 0) {
    const modes::MatchState& state = match.state();
    session::Scene scene{&state.setup, {}, state.standings, state.present, {0}, 1.0 * state.now.count, cues};
    for (const modes::World& world : state.worlds) scene.worlds.push_back({&world, &world});
    canvas.begin_frame(size_px);
    view.draw(canvas, scene, {{{}, size_px}, 1.0F / 60, followed, options});
  }

  /// Of a frame of 1920 by 1080.
  std::set<int> seats_in_view() const {
    std::set<int> seats;
    for (int y = 0; y < 1080; y += 20) {
      for (int x = 0; x < 1920; x += 20) seats.insert(view.seat_at({x, y}).value_or(0));
    }
    return seats;
  }

  platform::SystemFonts fonts;
  Canvas canvas{fonts};
  games::MatchView view;
  std::vector<session::WorldCue> cues;
  ViewOptions options;
};

TEST(MatchView, EveryModeDrawsInsideItsAreaAtTheSmallestAndLargestSizes) {
  for (const modes::Mode* mode : modes::all_modes()) {
    SCOPED_TRACE(mode->name);
    ViewedMatch viewed(setup_for(*mode, mode->max_players));
    viewed.play(90);
    for (const Vec2 size : {Vec2{960, 540}, Vec2{3840, 2160}}) {
      viewed.draw(size, size.x > 1000 ? 9999 : -1);
      const auto inside = [&](const platform::Vertex& vertex) {
        return Rect{{}, size}.grown(0.1F).contains(vertex.position);
      };
      EXPECT_GT(viewed.canvas.vertices().size(), 1000U);
      EXPECT_TRUE(std::ranges::all_of(viewed.canvas.vertices(), inside));
    }
    EXPECT_FALSE(games::traits_of(*mode).statistics(viewed.match.setup(), viewed.match.world(0), 0).empty());
  }
}

TEST(MatchView, EverySeatOfARoyaleCanBePointedAt) {
  ViewedMatch viewed(setup_for(modes::royale, 100));
  viewed.draw({1920, 1080});
  EXPECT_EQ(viewed.seats_in_view().size(), 100U);
  EXPECT_EQ(viewed.view.seat_at({960, 540}), 0);
  EXPECT_FALSE(viewed.view.level_point({960, 540}));
}

TEST(MatchView, ARoyaleThatIsWoundBackShowsItsLosersAgain) {
  ViewedMatch viewed(setup_for(modes::royale, 30));
  const modes::Match start = viewed.match;
  for (int seat = 3; seat < 30; ++seat) viewed.match.leave(seat);
  viewed.draw({1920, 1080});
  EXPECT_EQ(viewed.seats_in_view().size(), 3U);
  viewed.match = start;
  viewed.draw({1920, 1080});
  EXPECT_EQ(viewed.seats_in_view().size(), 30U);
}

TEST(MatchView, ThePointerFindsTheSameLevelPixelAfterAResize) {
  ViewedMatch viewed(setup_for(modes::playground, 1));
  viewed.play(1);
  for (const Vec2 size : {Vec2{960, 540}, Vec2{1920, 1080}, Vec2{3840, 2160}}) {
    viewed.draw(size);
    // The level is centred beneath a bar that takes a twentieth of the height.
    const Point middle = *viewed.view.level_point({size.x / 2, size.y * 0.525F});
    EXPECT_NEAR(middle.x, 160, 1);
    EXPECT_NEAR(middle.y, 92, 1);
  }
}

TEST(MatchView, AHugeLevelTakesNoMoreTrianglesThanASmallOne) {
  const auto vertices = [](int tiles) {
    ViewedMatch viewed(setup_for(modes::race, 1, {tiles, tiles}));
    viewed.draw({1280, 720});
    draw_level_thumbnail(viewed.canvas, {0, 0, 240, 135}, *viewed.match.setup().level);
    return static_cast<double>(viewed.canvas.vertices().size());
  };
  EXPECT_LT(vertices(2000), 1.1 * vertices(100));
}

TEST(MatchView, ReducedMotionThrowsNoParticles) {
  const auto added_by_a_death = [](bool reduced) {
    ViewedMatch viewed(setup_for(modes::race, 1));
    viewed.options.reduced_motion = reduced;
    viewed.draw({1280, 720});
    viewed.draw({1280, 720});
    const auto before = std::ssize(viewed.canvas.vertices());
    viewed.cues = {{0, make_cue(platformer::CueKind::death, 0, {}, {100, 100})}};
    viewed.draw({1280, 720});
    return std::ssize(viewed.canvas.vertices()) - before;
  };
  EXPECT_GT(added_by_a_death(false), 100);
  EXPECT_EQ(added_by_a_death(true), 0);
}

}  // namespace
}  // namespace stackrun::views
