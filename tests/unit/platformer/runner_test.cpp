#include <cmath>

#include <gtest/gtest.h>

#include "common/core/flatten.hpp"
#include "tests/unit/platformer/game.hpp"

namespace stackrun::platformer {
namespace {

const Drawing plain = raised(40, {"..................................................",  //
                                  ".S................................................",  //
                                  "##################################################"});

struct Flight {
  int height_px = 0;
  int length_px = 0;
  int ticks = 0;
};

/// Follows the runner from now until it lands.
Flight fly(Game& game) {
  const Box start = game.box();
  Flight flight;
  flight.ticks = game.step_until([&] {
    flight.height_px = std::max(flight.height_px, start.y - game.box().y);
    return game.grounded();
  });
  flight.length_px = game.box().x - start.x;
  return flight;
}

TEST(Modern, RunsAt90PxASecondWithinSixTicksAndStopsAsFast) {
  Game game(plain);
  game.press(Key::right);
  EXPECT_EQ(game.step_until([&] { return game.speed().x == Fixed::per_second(90); }), 6);
  const int start = game.box().x;
  game.step(60);
  EXPECT_EQ(game.box().x - start, 90);
  game.release(Key::right);
  EXPECT_EQ(game.step_until([&] { return game.speed().x == Fixed{}; }), 6);
}

TEST(Modern, ATapWithinOneTickJumpsNineTenthsOfATile) {
  Game game(plain);
  game.tap(Key::jump);
  EXPECT_EQ(fly(game).height_px, 7);
}

TEST(Modern, AFullRunningJumpMatchesTheTuningsResult) {
  Game game(plain);
  game.press(Key::right);
  game.step(20);
  game.press(Key::jump);
  const Flight flight = fly(game);
  EXPECT_NEAR(flight.height_px, 3.3 * tile_px, 1);
  EXPECT_NEAR(flight.length_px, 7.7 * tile_px, 1);
  EXPECT_NEAR(flight.ticks, 39, 1);
}

TEST(Modern, FallsAtMost160PxASecondOr240HoldingDown) {
  Game game(plain);
  game.box().y = 0;
  game.step(20);
  EXPECT_EQ(game.speed().y, Fixed::per_second(160));
  game.press(Key::down);
  game.step(20);
  EXPECT_EQ(game.speed().y, Fixed::per_second(240));
}

TEST(Modern, IceLeavesThreeTenthsOfTheAcceleration) {
  Game game({".....", ".S...", "~~~~~"});
  game.press(Key::right);
  game.step();
  EXPECT_EQ(game.speed().x, Fixed::per_second_squared(300));
}

const Drawing ledge = {"....................",  //
                       "....................",  //
                       ".S..................",  //
                       "###.................",  //
                       "###.................",  //
                       "###.................",  //
                       "####################"};

TEST(Forgiveness, AJumpWorksForSixTicksAfterLeavingALedge) {
  for (int late_ticks = 1; late_ticks <= 7; ++late_ticks) {
    Game game(ledge);
    game.press(Key::right);
    game.step_until([&] { return game.box().x >= 3 * tile_px; });
    game.step(late_ticks - 1);
    game.press(Key::jump);
    game.step();
    EXPECT_EQ(game.count(CueKind::jump), late_ticks <= 6 ? 1 : 0) << late_ticks;
  }
}

TEST(Forgiveness, APressFiveTicksEarlyCountsAfterAJumpAndAfterWalkingOffALedge) {
  for (const bool jumped : {false, true}) {
    for (int early_ticks = 1; early_ticks <= 6; ++early_ticks) {
      Game game(ledge);
      game.press(Key::right);
      game.step_until([&] { return game.box().x >= 3 * tile_px; });
      if (jumped) game.tap(Key::jump);
      game.step(Game(game).step_until(CueKind::land) - early_ticks);
      game.cues.clear();
      game.tap(Key::jump);
      game.step(10);
      EXPECT_EQ(game.count(CueKind::jump), early_ticks <= 5 ? 1 : 0) << jumped << early_ticks;
    }
  }
}

TEST(Forgiveness, AHeadThatClipsACornerByUpToFourPixelsSlidesPast) {
  for (int clipped_px = 1; clipped_px <= 5; ++clipped_px) {
    Game game({".....", ".....", "##...", ".....", "...S.", "#####"});
    game.box().x = 2 * tile_px - clipped_px;
    game.press(Key::jump);
    EXPECT_NEAR(fly(game).height_px, clipped_px <= 4 ? 27 : 5, 1) << clipped_px;
  }
}

TEST(Keys, AHeldJumpKeyPressedAgainDoesNothing) {
  Game game(plain);
  game.press(Key::jump);
  fly(game);
  game.press(Key::jump);
  game.step(10);
  EXPECT_EQ(game.count(CueKind::jump), 1);
}

TEST(Keys, TheNewerArrowWinsAndReleaseAllLiftsBoth) {
  Game game(plain);
  game.press(Key::left);
  game.press(Key::right);
  game.step(10);
  EXPECT_EQ(game.speed().x, Fixed::per_second(90));
  game.press(Key::release_all);
  game.step(10);
  EXPECT_EQ(game.speed().x, Fixed{});
}

TEST(Keys, OtherGamesKeysChangeNothing) {
  Game game(plain);
  for (const Key key : {Key::soft_drop, Key::hard_drop, Key::cw, Key::hold, Key::undo, Key::aim})
    game.press(key);
  EXPECT_EQ(game.player().controls.held | game.player().controls.pressed, 0);
}

TEST(Keys, BitsThatStandForNoKeyLoadAndChangeNothing) {
  Game game(plain);
  game.step();
  const Player before = game.player();
  World loaded = game.world;
  game.player().controls.held = game.player().controls.pressed = ~KeySet{255};
  ASSERT_TRUE(unflatten(loaded, flatten(game.world)));
  game.world = loaded;
  game.step(30);
  game.press(Key::release_all);
  EXPECT_EQ(flatten(game.player()), flatten(before));
}

TEST(Keys, UpJumpsOnlyWhereThereIsNoDashToAim) {
  for (const bool classic : {false, true}) {
    Game game(plain, {.classic = classic});
    game.press(Key::up);
    game.step();
    EXPECT_EQ(game.count(CueKind::jump), classic ? 1 : 0);
  }
}

const Drawing wall = raised(60, {"#.........", "#...S.....", "##########"});

Game against_wall(const Config& config = {}) {
  Game game(wall, config);
  game.box().x = tile_px;
  game.box().y = 100;
  game.press(Key::left);
  game.step(2);
  return game;
}

TEST(Walls, ASlideRisesFrom20To160PxASecondOver72Ticks) {
  Game game = against_wall();
  EXPECT_EQ(game.runner().stance, Stance::wall_slide);
  EXPECT_NEAR((game.speed().y * ticks_per_second).rounded(), 20, 2);
  EXPECT_NEAR(2 + game.step_until([&] { return game.speed().y == Fixed::per_second(160); }), 72, 1);
}

TEST(Walls, AWallJumpLeavesAt130PxASecondAndLocksSteeringForTenTicks) {
  Game game = against_wall();
  game.press(Key::jump);
  game.step();
  EXPECT_EQ(game.speed(), (FixedVector{Fixed::per_second(130), Fixed::per_second(-105)}));
  EXPECT_EQ(game.step_until([&] { return game.runner().faces_left; }), 11);
}

TEST(Walls, TheEdgeOfTheLevelStopsARunnerButGivesNoGrip) {
  Game game(plain);
  game.box().y = 0;
  game.press(Key::left);
  game.step(20);
  game.press(Key::jump);
  game.step();
  EXPECT_EQ(game.box().x, 0);
  EXPECT_EQ(game.speed().y, Fixed::per_second(160));
}

TEST(Dash, Covers36PxInNineTicksInEightDirectionsAndEndsAt160PxASecond) {
  for (const Point aim : {Point{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}) {
    Game game(plain);
    const Box start = game.box() = game.box().moved({100, -100});
    if (aim.x != 0) game.press(aim.x < 0 ? Key::left : Key::right);
    if (aim.y != 0) game.press(aim.y < 0 ? Key::up : Key::down);
    game.tap(Key::dash);
    game.step(9);
    EXPECT_EQ(game.runner().stance, Stance::dash);
    EXPECT_NEAR(std::hypot(game.box().x - start.x, game.box().y - start.y), 36, 1);
    EXPECT_EQ((Point{sign(game.box().x - start.x), sign(game.box().y - start.y)}), aim);
    game.step();
    EXPECT_NEAR(std::hypot(game.speed().x.steps, game.speed().y.steps) / ticks_per_second, 160, 16);
  }
}

TEST(Dash, IsRefilledOnTheGroundAndNotBefore) {
  Game game(plain);
  game.box().y -= 100;
  for (int attempt = 0; attempt < 2; ++attempt) {
    game.tap(Key::dash);
    game.step(20);
  }
  EXPECT_EQ(game.count(CueKind::dash), 1);
  game.step_until(CueKind::land);
  game.tap(Key::dash);
  game.step();
  EXPECT_EQ(game.count(CueKind::dash), 2);
}

TEST(Classic, MovesTwoPointFourPixelsATickAndCoastsToRest) {
  Game game(plain, classic_config);
  const int start = game.box().x;
  game.press(Key::right);
  game.step(100);
  EXPECT_EQ(game.box().x - start, 240);
  game.release(Key::right);
  game.step();
  EXPECT_EQ(game.speed().x, Fixed::ratio(192, 100));
  game.step(60);
  EXPECT_EQ(game.speed().x, Fixed{});
}

TEST(Classic, EvenATapRises57PxAndLasts39Ticks) {
  Game game(plain, classic_config);
  game.tap(Key::jump);
  const Flight flight = fly(game);
  EXPECT_EQ(flight.height_px, 57);
  EXPECT_EQ(flight.ticks, 39);
}

TEST(Classic, ACeilingReflectsUpwardSpeed) {
  Game game({"###", "...", "...", "...", ".S.", "###"}, classic_config);
  game.tap(Key::jump);
  const int ticks = game.step_until([&] { return game.box().y == tile_px; });
  EXPECT_EQ(game.speed().y, Fixed::whole(6) - Fixed::ratio(3, 10) * ticks);
}

TEST(Classic, TouchingAWallRestoresTheJumpOnce) {
  Game game = against_wall(classic_config);
  game.press(Key::right);
  for (int attempt = 0; attempt < 2; ++attempt) {
    game.step(10);
    game.tap(Key::jump);
  }
  game.step(10);
  EXPECT_EQ(game.count(CueKind::jump), 1);
}

TEST(Classic, HasNoDashAndNoFallCap) {
  Game game(wall, classic_config);
  game.box().y = 0;
  game.tap(Key::dash);
  game.step(50);
  EXPECT_EQ(game.speed(), (FixedVector{{}, Fixed::whole(15)}));
}

TEST(Bounces, ASpringLaunchesAt185PxASecondAndRefillsTheDash) {
  Game game(raised(12, {"...", ".S.", "...", ".*.", "###"}));
  game.runner().has_dash = false;
  game.step_until(CueKind::spring);
  EXPECT_EQ(game.speed().y, Fixed::per_second(-185));
  EXPECT_TRUE(game.runner().has_dash);
  const int start = game.box().y;
  game.step_until([&] { return game.speed().y > Fixed{}; });
  EXPECT_NEAR(start - game.box().y, 6.5 * tile_px, 2);
}

/// Solids that are no level at all: a floor at y = 0, and a slick wall at x = 0.
struct FloorAndWall {
  static Surface contact(const Box& box, Point step) {
    return overlaps(box.moved(step)) ? Surface::slick : Surface::none;
  }
  static FixedVector contact_speed(const Box& /*box*/, Point /*step*/) { return {}; }
  static bool overlaps(const Box& box) { return box.x < 0 || box.bottom() > 0; }
};

TEST(OtherSolids, ARunnerLandsAmongThemAndIsPushedNudgedAndCrushed) {
  Runner runner;
  Box& box = runner.body.box = runner.body.box.moved({2, -40});
  for (int tick = 0; tick < 30; ++tick)
    step_runner(runner, {}, behaviour_of(Version::newest).modern, FloorAndWall{});
  EXPECT_EQ(box.bottom(), 0);
  follow_solid(box, {8, -8, 8, 8}, {0, -8, 8, 8},
               [&](Point step) { return try_step(box, FloorAndWall{}, step); });
  EXPECT_EQ(box.x, 0);
  EXPECT_EQ(nearest_free(box.moved({-crush_nudge_px, 0}), FloorAndWall{}), box);
  EXPECT_FALSE(nearest_free(box.moved({-crush_nudge_px - 1, 0}), FloorAndWall{}));
}

}  // namespace
}  // namespace stackrun::platformer
