// What a jump keeps of a platform's speed.
#include <gtest/gtest.h>

#include "tests/unit/platformer/game.hpp"

namespace stackrun::platformer {
namespace {

constexpr Box deck_start = {400, 800, 32, 8};

/// A runner who stands in the middle of a platform, high in an empty level.
Game riding(Point travel, int px_per_s, const Config& config = {}, std::vector<LevelObject> extras = {}) {
  Drawing sky = raised(200, {std::string(200, '.'), std::string(200, '.'), std::string(200, '#')});
  sky[201][1] = 'S';
  extras.push_back(platform(deck_start, travel, px_per_s));
  Game game(sky, config, extras);
  game.box() = {deck_start.x + 13, deck_start.y - runner_height_px, runner_width_px, runner_height_px};
  return game;
}

Point offset_from_deck(Game& game) {
  return feet(game.box()) - Point{game.world.platform_box(0).centre().x, game.world.platform_box(0).y};
}

/// How far above the platform a held jump gets.
int jump_height_over_deck(Game game) {
  game.step(10);
  game.press(Key::jump);
  int height = 0;
  for (int tick = 0; tick < 45; ++tick) {
    game.step();
    height = std::max(height, -offset_from_deck(game).y);
  }
  return height;
}

FixedVector speed_after_jump(Game& game) {
  game.press(Key::jump);
  game.step();
  return game.speed();
}

FixedVector per_second(int x, int y) { return {Fixed::per_second(x), Fixed::per_second(y)}; }

TEST(PlatformBoost, AJumpStraightUpLandsWhereItLeftAPlatformThatMovesSideways) {
  for (const bool classic : {false, true}) {
    for (const int px_per_s : {7, 40, 120, 300}) {
      for (const int way : {-1, 1}) {
        Game game = riding({way * 390, 0}, px_per_s, {.classic = classic});
        game.step(10);
        game.press(Key::jump);
        game.step(55);
        EXPECT_EQ(offset_from_deck(game).y, 0) << px_per_s;
        EXPECT_LE(std::abs(offset_from_deck(game).x), 1 + px_per_s / ticks_per_second) << px_per_s;
        EXPECT_EQ(game.speed(), FixedVector{});
      }
    }
  }
}

TEST(PlatformBoost, AJumpFromARisingPlatformGetsAsFarAboveItAsFromStillGround) {
  for (const bool classic : {false, true}) {
    const int still = jump_height_over_deck(riding({}, 40, {.classic = classic}));
    for (const int px_per_s : {20, 120, max_mover_px_per_s}) {
      const int height = jump_height_over_deck(riding({0, -700}, px_per_s, {.classic = classic}));
      EXPECT_LE(std::abs(height - still), 2 + px_per_s / ticks_per_second) << px_per_s;
    }
  }
}

TEST(PlatformBoost, ARunnerStandsAsSoonAsAFastLiftCatchesUp) {
  Game game = riding({0, -700}, max_mover_px_per_s);
  game.step(5);
  game.tap(Key::jump);
  game.step();
  EXPECT_LT(game.step_until([&] { return game.grounded(); }), 25);
  EXPECT_EQ(game.speed(), FixedVector{});
}

TEST(PlatformBoost, IsAbsentInVersion1) {
  Game game = riding({300, -400}, 100, under(Version::v1));
  game.step(10);
  EXPECT_EQ(speed_after_jump(game), per_second(0, -105));
}

TEST(PlatformBoost, FollowsADiagonalPathAndASinkingPlatformDoesNotWeakenAJump) {
  for (const int way : {-1, 1}) {
    Game game = riding({300, way * 400}, 100);
    game.step(10);
    EXPECT_EQ(speed_after_jump(game), per_second(60, way < 0 ? -185 : -105));
  }
}

TEST(PlatformBoost, LastsTenTicksAfterALiftTurnsBack) {
  for (int late_ticks = 1; late_ticks <= 11; ++late_ticks) {
    Game game = riding({0, -30}, 60);
    game.step(30 + late_ticks - 1);
    EXPECT_EQ(speed_after_jump(game).y, Fixed::per_second(late_ticks <= 10 ? -165 : -105)) << late_ticks;
  }
}

TEST(PlatformBoost, TurnsAtOnceWithAPlatformThatTurnsBackSideways) {
  Game game = riding({30, 0}, 60);
  game.step(30);
  EXPECT_EQ(speed_after_jump(game).x, Fixed::per_second(-60));
}

TEST(PlatformBoost, IsGivenToALateJumpOffTheEdge) {
  Game game = riding({300, -400}, 100);
  game.press(Key::right);
  game.step_until([&] { return !game.grounded(); });
  game.step(3);
  EXPECT_EQ(speed_after_jump(game), per_second(90 + 40 + 60, -185));
}

TEST(PlatformBoost, IsGivenToAWallJumpButNeverTowardsTheWall) {
  for (const int side : {-1, 1}) {
    Game game = riding({300, -400}, 100);
    game.box().x = side > 0 ? deck_start.right() + 2 : deck_start.x - runner_width_px;
    game.box().y = deck_start.y - 2;
    EXPECT_EQ(speed_after_jump(game), per_second(side > 0 ? 130 + 60 : -130, -185));
    EXPECT_EQ(game.count(CueKind::wall_jump), 1);
  }
}

TEST(PlatformBoost, ComesThroughACrateThatRidesThePlatform) {
  Game game =
      riding({300, -400}, 100, {}, {{ObjectKind::crate, {deck_start.x + 12, deck_start.y - 8, 8, 8}}});
  game.box().y -= 8;
  game.step(10);
  EXPECT_EQ(speed_after_jump(game), per_second(60, -185));
}

TEST(PlatformBoost, CanBeSteeredAwayAndEndsWithADash) {
  Game game = riding({390, 0}, 120);
  game.step(10);
  speed_after_jump(game);
  Game dashing = game;
  game.box().y -= 200;
  game.press(Key::left);
  game.step(45);
  EXPECT_EQ(game.speed().x, Fixed::per_second(-90));

  dashing.press(Key::up);
  dashing.tap(Key::dash);
  dashing.step(20);
  EXPECT_EQ(dashing.speed().x, Fixed{});
}

}  // namespace
}  // namespace stackrun::platformer
