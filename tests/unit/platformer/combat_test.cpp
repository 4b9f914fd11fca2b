#include <gtest/gtest.h>

#include "tests/unit/platformer/game.hpp"

namespace stackrun::platformer {
namespace {

const Drawing ring = raised(12, {"#..................#", "#.S......S.......S.#", "####################"});

/// Puts one runner over another's head, and taps a key for it so that it is not idle.
void hover(Game& game, int upper, int lower) {
  game.box(upper) = game.box(lower).moved({2, -40});
  game.tap(Key::up, upper);
}

TEST(Stomp, ScoresAndBouncesAt140PxASecondAtAnySpeed) {
  for (int px_per_tick = 0; px_per_tick <= 32; ++px_per_tick) {
    Game game(ring, arena_config, {}, 2);
    hover(game, 1, 0);
    game.speed(1).y = Fixed::whole(px_per_tick);
    EXPECT_EQ(game.next_death_cause(), DeathCause::stomp);
    EXPECT_EQ(game.player(1).score, 1);
    EXPECT_EQ(game.speed(1).y, Fixed::per_second(-140));
  }
}

TEST(Stomp, RunnersOnOneFloorPassThroughEachOther) {
  Game game(ring, arena_config, {}, 2);
  game.press(Key::right);
  game.step(80);
  EXPECT_GT(game.box(0).x, game.box(1).right());
  EXPECT_EQ(game.count(CueKind::stomp), 0);
}

TEST(Stomp, TwoWhoLandInTheSameTickBothScore) {
  Game game(ring, arena_config, {}, 3);
  hover(game, 0, 1);
  hover(game, 2, 1);
  game.step(30);
  EXPECT_EQ(game.world.team_scores, (std::vector<std::uint16_t>{1, 0, 1}));
  EXPECT_EQ(game.count(CueKind::death), 1);
}

TEST(Stomp, OnlyBouncesOffATeamMateOrInThePlayground) {
  for (const Config& config : {arena_config, Config{}}) {
    Game game(ring, config, {}, 2);
    if (config == arena_config) game.player(1).team = 0;
    hover(game, 1, 0);
    game.step_until(CueKind::stomp);
    EXPECT_TRUE(game.player(0).alive());
    EXPECT_EQ(game.player(1).score, 0);
  }
}

TEST(Stomp, NeedsTheUpperRunnerToBeOffTheFloor) {
  for (const Version version : {Version::v1, Version::v2}) {
    Game game(raised(4, {"...", ".S.", "---", "...", "...", ".S.", "###"}), under(version, arena_config), {},
              2);
    game.press(Key::up, 0);
    game.press(Key::jump, 1);
    game.step(60);
    EXPECT_EQ(game.player(0).score, version == Version::v1 ? 1 : 0);
    EXPECT_EQ(game.count(CueKind::stomp), version == Version::v1 ? 1 : 0);
  }
}

TEST(IdlePlayer, BouncesOffTheHeadUnderItsSpawnWithoutScoring) {
  for (const Version version : {Version::v1, Version::v2}) {
    Game game(raised(8, {"...", ".S.", "...", "...", ".S.", "###"}), under(version, arena_config), {}, 2);
    game.step(600);
    EXPECT_GT(game.count(CueKind::stomp), 0);
    EXPECT_EQ(game.player(0).score + game.player(1).score > 0, version == Version::v1);
  }
}

TEST(IdlePlayer, ScoresFromASpringOnlyWithinThreeSecondsOfAKey) {
  const auto scores = [](Version version, int idle_ticks) {
    Game game(raised(12, {".....", ".S.S.", ".*...", "#####"}), under(version, arena_config), {}, 2);
    game.tap(Key::up);
    game.step(idle_ticks);
    game.step_until(CueKind::spring);
    game.step(10);
    game.box(0).x = game.box(1).x;
    game.step_until(CueKind::stomp);
    return game.player(0).score > 0;
  };
  EXPECT_TRUE(scores(Version::v2, 0));
  EXPECT_FALSE(scores(Version::v2, 3 * ticks_per_second));
  EXPECT_TRUE(scores(Version::v1, 3 * ticks_per_second));
}

TEST(IdlePlayer, ThatAPlatformPushesOffALedgeDoesNotScore) {
  for (const Version version : {Version::v1, Version::v2}) {
    Game game(raised(6, {".....#", "..S..#", "####.#", "####.#", "####.#", "####.#", "####S#", "######"}),
              under(version, arena_config), {platform({0, 56, 8, 8}, {24, 0}, 60)}, 2);
    game.step_until(CueKind::stomp);
    EXPECT_EQ(game.player(0).score, version == Version::v1 ? 1 : 0);
  }
}

TEST(IdlePlayer, GetsNoCreditForKeysFromBeforeItsDeath) {
  Game game(raised(8, {"...", ".S.", "...", "...", ".S.", "###"}), arena_config, {}, 2);
  game.tap(Key::up);
  game.box().y = 1000;
  game.step_until(CueKind::respawn);
  game.step_until(CueKind::stomp);
  EXPECT_EQ(game.player(0).score, 0);
}

TEST(Respawn, IsAtTheSpawnFurthestFromRivalsWithBriefProtection) {
  Game game(ring, arena_config, {}, 2);
  hover(game, 1, 0);
  game.step_until(CueKind::respawn);
  EXPECT_EQ(game.box(0), game.world.compiled_level->spawns[2]);
  hover(game, 1, 0);
  game.step_until(CueKind::stomp);
  EXPECT_TRUE(game.player(0).is_protected());
  game.step_until(CueKind::death);
  EXPECT_EQ(game.player(1).score, 2);
}

TEST(Respawn, IsOnTopOfACrateThatCoversTheSpawn) {
  Game game({"....", "....", "....", ".S.C", "####"});
  game.prop().box.x = tile_px;
  game.world.apply(make_event(EventKind::join, {0, 0}), game.cues);
  EXPECT_EQ(game.box().bottom(), game.prop().box.y);
}

TEST(PlayerHash, CoversOneRunnerAlone) {
  Game game(ring, arena_config, {}, 2);
  game.step();
  const World before = game.world;
  game.press(Key::right, 1);
  game.step();
  EXPECT_EQ(game.world.player_hash(0), before.player_hash(0));
  EXPECT_NE(game.world.player_hash(1), before.player_hash(1));
}

}  // namespace
}  // namespace stackrun::platformer
