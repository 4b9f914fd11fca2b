// Where a runner returns when its checkpoint or spawn is not a safe place to stand.
#include <gtest/gtest.h>

#include "tests/unit/platformer/game.hpp"

namespace stackrun::platformer {
namespace {

void die_and_respawn(Game& game) {
  game.press(Key::release_all);
  game.box().y = 2000;
  game.step_until(CueKind::respawn);
}

int deaths_while_idle(Game& game) {
  const int before = game.count(CueKind::death);
  game.step(20 * ticks_per_second);
  return game.count(CueKind::death) - before;
}

Point cell_of_legs(Game& game) {
  return {game.box().centre().x / tile_px, (game.box().bottom() - 1) / tile_px};
}

/// The checkpoint is over `gap`, two tiles past the ledge on which the runner starts.
Game past_checkpoint(const Drawing& gap, Version version, std::vector<LevelObject> extras = {}) {
  Drawing drawing = raised(4, {"..........", ".S...K...."});
  drawing.insert(drawing.end(), gap.begin(), gap.end());
  Game game(drawing, under(version, race_config), std::move(extras));
  game.press(Key::right);
  game.step_until(CueKind::checkpoint);
  return game;
}

TEST(UnsafeCheckpoint, ReturnsTheRunnerToTheLastSafeGroundAndIsADeathLoopInVersion1) {
  struct Hazard {
    Drawing gap;
    std::vector<LevelObject> extras;
  };
  const std::vector<Hazard> hazards = {
      {{"####....##"}},
      {{"####^^^^##", "##########"}},
      {{"####....##", "####....##", "####^^^^##", "##########"}},
      {{"####%%%%##"}},
      {{"####....##"}, {platform({32, 48, 16, 8}, {0, 200}, 10)}},
  };
  for (std::size_t index = 0; index < hazards.size(); ++index) {
    for (const Version version : {Version::v1, Version::v2}) {
      Game game = past_checkpoint(hazards[index].gap, version, hazards[index].extras);
      die_and_respawn(game);
      EXPECT_EQ(cell_of_legs(game), (Point{version == Version::v1 ? 5 : 3, 5})) << index;
      EXPECT_EQ(deaths_while_idle(game) > 0, version == Version::v1) << index;
    }
  }
}

TEST(UnsafeCheckpoint, MovesOnToNearerGroundOnlyOnceTheRunnerHasStoodThere) {
  Game game({"..........", "..........", ".S....K...", "###....###"}, race_config);
  game.step();
  game.box().x = 6 * tile_px;
  game.step_until(CueKind::respawn);
  EXPECT_EQ(cell_of_legs(game), (Point{1, 2}));
  game.box().x = 7 * tile_px;
  game.press(Key::right);
  game.step(30);
  die_and_respawn(game);
  EXPECT_EQ(cell_of_legs(game), (Point{7, 2}));
}

TEST(UnsafeCheckpoint, NeverFallsBackPastASafeOneThatWasTouchedInTheAir) {
  Game game({"..........", "....K..K..", ".S........", "#####....."}, race_config);
  for (const int column : {1, 4, 7}) {
    game.box() =
        game.world.compiled_level->spawns[0].moved({(column - 1) * tile_px, column == 1 ? 0 : -tile_px});
    game.step();
  }
  game.step_until(CueKind::respawn);
  EXPECT_EQ(cell_of_legs(game), (Point{4, 1}));
}

TEST(UnsafeCheckpoint, FallsBackOnlyToASpotWhereTheRunnerHasBeen) {
  for (int x = 6 * tile_px; x < 8 * tile_px; ++x) {
    Game game({"..........", "..........", ".S....K...", "###....###"}, race_config);
    game.step();
    const Box start = game.box();
    game.box().x = 6 * tile_px;
    game.step();
    const Box furthest = game.box() = start.moved({x - start.x, 0});
    game.speed() = {};
    game.step();
    die_and_respawn(game);
    EXPECT_TRUE(game.box() == start || game.box() == furthest) << x;
  }
}

TEST(SafeCheckpoint, InMidAirOverAFloorIsUsedAsItIsDrawn) {
  Game game = past_checkpoint({"####......", "##########"}, Version::v2);
  die_and_respawn(game);
  EXPECT_EQ(cell_of_legs(game), (Point{5, 5}));
}

TEST(UnsafeSpawn, IsUsedForTheStartAndReplacedByGroundThatIsNotBehindAWallAfterADeath) {
  for (const Config& config : {arena_config, Config{}}) {
    for (const Version version : {Version::v1, Version::v2}) {
      Game game({"##########", ".#........", ".#S.......", "##.....###"}, under(version, config));
      EXPECT_EQ(cell_of_legs(game), (Point{2, 2}));
      game.step_until(CueKind::respawn);
      EXPECT_EQ(cell_of_legs(game), (Point{version == Version::v1 ? 2 : 7, 2}));
      EXPECT_EQ(deaths_while_idle(game) > 0, version == Version::v1);
    }
  }
}

TEST(UnsafeSpawn, OnAPlatformMovesWithThePlatform) {
  for (const Version version : {Version::v1, Version::v2}) {
    Game game(raised(2, {"....................", ".S..................", "....................",
                         "..................##"}),
              under(version), {platform({0, 32, 24, 8}, {100, 0}, 40)});
    game.step(60);
    die_and_respawn(game);
    EXPECT_EQ(deaths_while_idle(game) > 0, version == Version::v1);
    if (version == Version::v2) {
      EXPECT_EQ(game.box().x - game.world.platform_box(0).x, 9);
    }
  }
}

TEST(UnsafeSpawn, StaysWhereItIsDrawnInARace) {
  const Drawing over_pit = {"..........", "....S..F..", "#......###"};
  const Drawing crumbling = {"..........", "......F...", "......##..",
                             "..........", "....S.....", "%%%%%%%%%%"};
  for (Game game : {Game(over_pit, race_config), Game(crumbling, race_config),
                    Game(over_pit, race_config, {platform({24, 16, 24, 8}, {8, 0}, 10)})}) {
    const Box start = game.box();
    die_and_respawn(game);
    EXPECT_EQ(game.box(), start);
  }
}

/// The shortest life of an idle runner on a walker's ledge, over every phase of the patrol.
int shortest_life_ticks(int ledge_tiles, const Config& config) {
  int shortest = 20 * ticks_per_second;
  for (int wait_ticks = 0; wait_ticks < 3 * ticks_per_second; ++wait_ticks) {
    Game game({"........", "w.S.....", std::string(ledge_tiles, '#') + std::string(8 - ledge_tiles, '.')},
              config);
    game.world.clock_ticks = wait_ticks;
    die_and_respawn(game);
    shortest = std::min(shortest, game.step_until(CueKind::death));
  }
  return shortest;
}

TEST(Respawn, ProtectsFromWalkersForASecondExceptInVersion1) {
  for (const Config& config : {race_config, Config{}}) {
    for (const int ledge_tiles : {3, 5, 6}) {
      EXPECT_EQ(shortest_life_ticks(ledge_tiles, under(Version::v1, config)), 1);
      EXPECT_EQ(shortest_life_ticks(ledge_tiles, config), ticks_per_second);
    }
  }
}

TEST(Respawn, IsNoWayPastAWalkerFurtherOn) {
  Game game({"################", "................", ".S........w.....", "################"}, race_config);
  die_and_respawn(game);
  game.press(Key::right);
  EXPECT_LT(game.step_until([&] { return !game.player().is_protected(); }), ticks_per_second / 2);
  EXPECT_EQ(game.next_death_cause(), DeathCause::walker);
}

TEST(Respawn, GivesNoProtectionToARetry) {
  Game game({".....", ".w..S", "#####"}, race_config);
  die_and_respawn(game);
  ASSERT_TRUE(game.player().is_protected());
  game.tap(Key::retry);
  EXPECT_FALSE(game.player().is_protected());
}

}  // namespace
}  // namespace stackrun::platformer
