#include <gtest/gtest.h>

#include "tests/unit/platformer/game.hpp"

namespace stackrun::platformer {
namespace {

const Drawing room = raised(12, {"#..................#", "#................S.#", "####################"});
constexpr int floor_y = 14 * tile_px;

TEST(OneWay, IsPassedFromBelowAndStoodOnFromAbove) {
  Game game({"...", "...", "...", "---", ".S.", "###"});
  game.press(Key::jump);
  game.step_until(CueKind::land);
  EXPECT_EQ(game.box().bottom(), 3 * tile_px);
}

const Drawing planks = raised(6, {"......", ".S....", "---#--", "------", "......", "......", "######"});

TEST(OneWay, IsDroppedThroughOneTileAtATimeWithDownAndJump) {
  for (const bool classic : {false, true}) {
    Game game(planks, {.classic = classic});
    game.press(Key::down);
    game.step(10);
    EXPECT_EQ(game.box().bottom(), 8 * tile_px) << "down alone does nothing";
    for (const int row : {9, 12}) {
      game.tap(Key::jump);
      game.step(40);
      EXPECT_EQ(game.box().bottom(), row * tile_px);
    }
    EXPECT_EQ(game.count(CueKind::jump), 0);
  }
}

TEST(OneWay, GivesAJumpInVersion1OrWithAFootOnSolidGround) {
  for (const Version version : {Version::v1, Version::v2}) {
    Game game(planks, under(version));
    if (version == Version::v2) game.box().x = 3 * tile_px - runner_width_px + 1;
    game.press(Key::down);
    game.tap(Key::jump);
    game.step(40);
    EXPECT_EQ(game.count(CueKind::jump), 1);
    EXPECT_EQ(game.box().bottom(), 8 * tile_px);
  }
}

TEST(OneWay, AllowsALongJumpWithDownHeldButNoLateJumpAfterADrop) {
  Game dashing(planks);
  for (const Key key : {Key::down, Key::right, Key::dash}) dashing.press(key);
  dashing.step();
  dashing.tap(Key::jump);
  dashing.step();
  EXPECT_EQ(dashing.speed().x, Fixed::per_second(200));

  Game dropping(planks);
  dropping.tap(Key::down);
  for (int tick = 0; tick < 2; ++tick) {
    dropping.tap(Key::jump);
    dropping.step();
  }
  EXPECT_EQ(dropping.count(CueKind::jump), 0);
}

TEST(Spikes, OneRowKillsAFallAtAnySpeed) {
  for (int px_per_tick = 1; px_per_tick <= 32; ++px_per_tick) {
    Game game(raised(4, {"...", ".S.", "...", "...", "...", "^^^", "...", "...", "...", "...", "###"}),
              classic_config);
    game.speed().y = Fixed::whole(px_per_tick);
    EXPECT_EQ(game.next_death_cause(), DeathCause::spikes) << px_per_tick;
  }
}

TEST(Spikes, ForgiveAGrazeOfOnePixel) {
  Game game({"....", "S.^.", "####"});
  game.box().x = 2 * tile_px - runner_width_px + 1;
  game.step();
  EXPECT_TRUE(game.player().alive());
  ++game.box().x;
  game.step();
  EXPECT_FALSE(game.player().alive());
}

TEST(Spikes, FillOnlyTheHalfOfTheirTileThatIsFixedToSomething) {
  Game game({"###", ".^.", ".S.", "###"});
  game.step(10);
  EXPECT_TRUE(game.player().alive());
  game.tap(Key::jump);
  EXPECT_EQ(game.next_death_cause(), DeathCause::spikes);
}

TEST(Crumble, FallsHalfASecondAfterItIsStoodOnAndReturnsOnlyWhenClear) {
  Game game({"...", ".S.", "#%#", "###"});
  EXPECT_EQ(game.step_until([&] { return !game.grounded(); }), crumble_shake_ticks + 1);
  game.step(2 * crumble_gone_ticks);
  EXPECT_TRUE(game.world.crumble_at({1, 2})->gone());
  game.press(Key::jump);
  game.step(60);
  EXPECT_EQ(game.box().bottom(), 2 * tile_px);
}

TEST(Platforms, FollowTheirPathAndComeBackTheSameWay) {
  const Game game(room, {}, {{ObjectKind::platform, {16, 16, 24, 8}, {{0, 0}, {30, 0}, {60, 40}}, 60}});
  const Mover& mover = game.world.compiled_level->platforms[0];
  EXPECT_EQ(mover.box_at(30), (Box{46, 16, 24, 8}));
  EXPECT_EQ(mover.box_at(80), (Box{76, 56, 24, 8}));
  EXPECT_EQ(mover.box_at(105), (Box{61, 36, 24, 8}));
  EXPECT_EQ(mover.box_at(160 * 1'000'000), mover.box_at(0));
}

TEST(Platforms, CarryRidersInAnyDirectionWithoutAHopOrASlip) {
  for (const Point travel : {Point{60, 0}, {0, -50}, {0, 30}, {50, -40}, {-20, 30}}) {
    for (const int speed : {7, 40, 200, max_mover_px_per_s}) {
      Game game(room, {}, {platform({40, 64, 32, 8}, travel, speed), {ObjectKind::crate, {60, 56, 8, 8}}});
      game.box() = {44, 64 - runner_height_px, runner_width_px, runner_height_px};
      for (int tick = 0; tick < 600; ++tick) {
        game.step();
        const Box deck = game.world.platform_box(0);
        ASSERT_EQ(feet(game.box()), (Point{deck.x + 7, deck.y})) << speed << " at " << tick;
        ASSERT_EQ(feet(game.prop().box), (Point{deck.x + 24, deck.y})) << speed << " at " << tick;
      }
      EXPECT_EQ(game.count(CueKind::land) + game.count(CueKind::death), 0);
    }
  }
}

TEST(Platforms, LiftAStackOfCratesWithARunnerOnTop) {
  Game game(room, {},
            {platform({40, 96, 32, 8}, {20, -50}, 90),
             {ObjectKind::crate, {48, 88, 8, 8}},
             {ObjectKind::crate, {48, 80, 8, 8}}});
  game.box() = {49, 80 - runner_height_px, runner_width_px, runner_height_px};
  for (int tick = 0; tick < 200; ++tick) {
    game.step();
    const Box deck = game.world.platform_box(0);
    ASSERT_EQ(feet(game.box()), (Point{deck.x + 12, deck.y - 16})) << tick;
  }
}

TEST(Platforms, PushARunnerAlongAndCrushItOnlyAgainstAWall) {
  Game game(room, {}, {platform({80, floor_y - 16, 16, 16}, {70, 0}, 60)});
  EXPECT_EQ(game.next_death_cause(), DeathCause::crush);
  EXPECT_EQ(game.box().right(), 19 * tile_px);
}

TEST(Platforms, NudgeARunnerAsideThatTheyOnlyClip) {
  for (int clipped_px = 1; clipped_px <= 4; ++clipped_px) {
    Game game(room, {}, {platform({40, 64, 32, 8}, {0, floor_y - 72}, 60)});
    game.box().x = 72 - clipped_px;
    game.step(45);
    EXPECT_EQ(game.count(CueKind::death), clipped_px <= crush_nudge_px ? 0 : 1) << clipped_px;
  }
}

TEST(Walkers, TurnAtLedgesAndWalls) {
  const Game game({"........", "#..w...S", "#####..#"});
  const Mover& walker = game.world.compiled_level->walkers[0];
  EXPECT_EQ(walker.box_at(0), (Box{24, 8, 8, 8}));
  EXPECT_EQ(walker.range, (Box{8, 8, 32, 8}));
}

TEST(Walkers, KillFromTheSide) {
  EXPECT_EQ(Game({".....", ".w..S", "#####"}).next_death_cause(), DeathCause::walker);
}

TEST(Walkers, AreStompedFromAboveAndComeBack) {
  Game game(raised(8, {"...", ".S.", "...", "#w#", "###"}));
  game.step_until(CueKind::stomp);
  EXPECT_EQ(game.speed().y, Fixed::per_second(-140));
  game.press(Key::right);
  EXPECT_NEAR(game.step_until([&] { return !game.world.walker_stomped(0); }), walker_respawn_ticks, 1);
  EXPECT_EQ(game.count(CueKind::death), 0);
}

const Drawing course = {"....................",  //
                        ".S.$..K....F........",  //
                        "#############..#####"};

TEST(Race, CountsCoinsSplitsAndTheTimeAndThenStopsTheTimer) {
  Game game(course, race_config);
  game.press(Key::right);
  const int split_ticks = game.step_until(CueKind::checkpoint);
  const int finish_ticks = split_ticks + game.step_until(CueKind::finish);
  game.step(100);
  EXPECT_EQ(game.player().life, Life::finished);
  EXPECT_EQ(game.player().coins, 1);
  EXPECT_TRUE(game.world.coin_taken(0));
  EXPECT_EQ(game.world.run_ticks(), finish_ticks);
  EXPECT_EQ(game.world.best.finish_ticks, finish_ticks);
  EXPECT_EQ(game.world.best.split(0), split_ticks);
}

TEST(Race, ADeathReturnsToTheCheckpointWithTheTimerRunning) {
  Game game({"........", ".S.K....", "#####..."}, race_config);
  game.press(Key::right);
  EXPECT_EQ(game.next_death_cause(), DeathCause::fall);
  game.step_until(CueKind::respawn);
  EXPECT_EQ(feet(game.box()), feet(game.world.compiled_level->checkpoints[0]));
  EXPECT_EQ(game.world.run_ticks(), game.world.tick.count);
}

TEST(Race, RetryRestartsEverythingAtOnceButKeepsTheBestTime) {
  Game game(course, race_config, {platform({120, 0, 8, 2}, {20, 0}, 10)});
  game.press(Key::right);
  const int best_ticks = game.step_until(CueKind::finish);
  game.release(Key::right);
  game.tap(Key::retry);
  EXPECT_EQ(game.box(), game.world.compiled_level->spawns[0]);
  EXPECT_EQ(game.world.platform_box(0).x, 120);
  EXPECT_FALSE(game.world.coin_taken(0));
  game.step(10);
  game.press(Key::right);
  game.step_until(CueKind::finish);
  EXPECT_EQ(game.world.run_ticks(), best_ticks + 10);
  EXPECT_EQ(game.world.best.finish_ticks, best_ticks);
}

TEST(Race, TheFastestFallCannotMissTheFinish) {
  Game game({"...", ".S.", "...", "...", ".F.", "...", "...", "...", "..."},
            {.time_trial = true, .classic = true});
  game.speed().y = max_speed;
  game.step(2);
  EXPECT_EQ(game.player().life, Life::finished);
}

TEST(CompiledLevel, IsSharedByTheWorldsOfOneMatch) {
  const Game game(course, race_config);
  EXPECT_EQ(compile_level(game.world.compiled_level->level, race_config), game.world.compiled_level);
  EXPECT_NE(compile_level(game.world.compiled_level->level, arena_config), game.world.compiled_level);
}

}  // namespace
}  // namespace stackrun::platformer
