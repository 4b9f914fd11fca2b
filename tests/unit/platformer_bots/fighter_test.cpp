#include <gtest/gtest.h>

#include "tests/unit/platformer_bots/play.hpp"

namespace stackrun::bots {
namespace {

const platformer::Drawing pit = platformer::raised(4, {"#............................#",  //
                                                       "#..S......................S..#",  //
                                                       "#####.......######.......#####",  //
                                                       "#............................#",  //
                                                       "#............................#",  //
                                                       "#......----........----......#",  //
                                                       "#............................#",  //
                                                       "#.S......C................S..#",  //
                                                       "#############^^^^#############",  //
                                                       "##############################"});

TEST(Fighter, BeatsABotTwoSkillsBelowFromEitherSeat) {
  for (int skill = 2; skill <= max_skill; ++skill) {
    const int seat = skill % 2;
    std::vector<int> skills(2, skill - 2);
    skills[seat] = skill;
    BotMatch game(drawn_setup(modes::arena, pit, 2), skills);
    game.play(120 * ticks_per_second);
    EXPECT_EQ(score(game, seat), 10) << skill;
    EXPECT_LT(score(game, 1 - seat), 10) << skill;
  }
}

TEST(Fighter, RepeatsAGameFromItsSeed) {
  const auto hash_after_play = [](std::uint64_t seed) {
    BotMatch game(drawn_setup(modes::arena, pit, 3), {2, 3, 4}, seed);
    game.play(5 * ticks_per_second);
    return game.match.world(0).hash();
  };
  EXPECT_EQ(hash_after_play(1), hash_after_play(1));
  EXPECT_NE(hash_after_play(1), hash_after_play(2));
}

TEST(Fighter, WandersAboutThePlaygroundWithoutDying) {
  BotMatch game(drawn_setup(modes::playground, pit, 1), {3});
  const platformer::Player& wanderer = game.world<platformer::World>().players[0];
  Box visited = wanderer.runner.body.box;
  for (int tick = 0; tick < 30 * ticks_per_second; ++tick) {
    game.play(1);
    ASSERT_TRUE(wanderer.alive()) << tick;
    visited = platformer::hull(visited, wanderer.runner.body.box);
  }
  EXPECT_GT(visited.width, 150);
}

}  // namespace
}  // namespace stackrun::bots
