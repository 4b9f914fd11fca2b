#include "client/views/match_view.hpp"

#include <set>

#include <gtest/gtest.h>

#include "client/views/previews.hpp"
#include "client/views/statistics.hpp"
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
  if (mode.game == modes::Game::platformer) setup.level = flat_level(level_tiles.x, level_tiles.y);
  for (int seat = 0; seat < players; ++seat) setup.seats.push_back({"Player " + std::to_string(seat), seat});
  return setup;
}

/// A match of stand-in bots, and its view.
struct Showing : bots::BotMatch {
  explicit Showing(const modes::Setup& setup) : BotMatch(setup, {bots::stand_in_skill}), view(setup) {}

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

  platform::Fonts fonts;
  Canvas canvas{fonts};
  MatchView view;
  std::vector<session::WorldCue> cues;
  ViewOptions options;
};

TEST(MatchView, EveryModeDrawsInsideItsAreaAtTheSmallestAndLargestSizes) {
  for (const modes::Mode* mode : modes::all_modes()) {
    SCOPED_TRACE(mode->name);
    Showing showing(setup_for(*mode, mode->max_players));
    showing.play(90);
    for (const Vec2 size : {Vec2{960, 540}, Vec2{3840, 2160}}) {
      showing.draw(size, size.x > 1000 ? 9999 : -1);
      const auto inside = [&](const platform::Vertex& vertex) {
        return Rect{{}, size}.grown(0.1F).contains(vertex.position);
      };
      EXPECT_GT(showing.canvas.vertices().size(), 1000U);
      EXPECT_TRUE(std::ranges::all_of(showing.canvas.vertices(), inside));
    }
    EXPECT_FALSE(seat_statistics(showing.match.setup(), showing.match.world(0), 0).empty());
  }
}

TEST(MatchView, EverySeatOfARoyaleCanBePointedAt) {
  Showing showing(setup_for(modes::royale, 100));
  showing.draw({1920, 1080});
  EXPECT_EQ(showing.seats_in_view().size(), 100U);
  EXPECT_EQ(showing.view.seat_at({960, 540}), 0);
  EXPECT_FALSE(showing.view.level_point({960, 540}));
}

TEST(MatchView, ARoyaleThatIsWoundBackShowsItsLosersAgain) {
  Showing showing(setup_for(modes::royale, 30));
  const modes::Match start = showing.match;
  for (int seat = 3; seat < 30; ++seat) showing.match.leave(seat);
  showing.draw({1920, 1080});
  EXPECT_EQ(showing.seats_in_view().size(), 3U);
  showing.match = start;
  showing.draw({1920, 1080});
  EXPECT_EQ(showing.seats_in_view().size(), 30U);
}

TEST(MatchView, ThePointerFindsTheSameLevelPixelAfterAResize) {
  Showing showing(setup_for(modes::playground, 1));
  showing.play(1);
  for (const Vec2 size : {Vec2{960, 540}, Vec2{1920, 1080}, Vec2{3840, 2160}}) {
    showing.draw(size);
    // The level is centred beneath a bar that takes a twentieth of the height.
    const Point middle = *showing.view.level_point({size.x / 2, size.y * 0.525F});
    EXPECT_NEAR(middle.x, 160, 1);
    EXPECT_NEAR(middle.y, 92, 1);
  }
}

TEST(MatchView, AHugeLevelTakesNoMoreTrianglesThanASmallOne) {
  const auto vertices = [](int tiles) {
    Showing showing(setup_for(modes::race, 1, {tiles, tiles}));
    showing.draw({1280, 720});
    draw_level_thumbnail(showing.canvas, {0, 0, 240, 135}, *showing.match.setup().level);
    return static_cast<double>(showing.canvas.vertices().size());
  };
  EXPECT_LT(vertices(2000), 1.1 * vertices(100));
}

TEST(MatchView, ReducedMotionThrowsNoParticles) {
  const auto added_by_a_death = [](bool reduced) {
    Showing showing(setup_for(modes::race, 1));
    showing.options.reduced_motion = reduced;
    showing.draw({1280, 720});
    showing.draw({1280, 720});
    const auto before = std::ssize(showing.canvas.vertices());
    showing.cues = {{0, make_cue(platformer::CueKind::death, 0, {}, {100, 100})}};
    showing.draw({1280, 720});
    return std::ssize(showing.canvas.vertices()) - before;
  };
  EXPECT_GT(added_by_a_death(false), 100);
  EXPECT_EQ(added_by_a_death(true), 0);
}

}  // namespace
}  // namespace stackrun::views
