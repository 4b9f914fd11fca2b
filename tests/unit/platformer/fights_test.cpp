#include <gtest/gtest.h>

#include "tests/unit/platformer/game.hpp"

namespace stackrun::platformer {
namespace {

const Drawing ring = raised(12, {"#..................#", "#.S......S.......S.#", "####################"});

void hover(Game& game, int upper, int lower) { game.box(upper) = game.box(lower).moved({2, -40}); }

TEST(Stomp, ScoresAndBouncesAt140PxASecondAtAnySpeed) {
  for (int px_per_tick = 0; px_per_tick <= 32; ++px_per_tick) {
    Game game(ring, arena_config, {}, 2);
    hover(game, 1, 0);
    game.speed(1).y = Fixed::whole(px_per_tick);
    EXPECT_EQ(game.next_harm(), Harm::stomp);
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
