#include <gtest/gtest.h>

#include "common/bots/platformer_route.hpp"
#include "tests/unit/platformer_bots/play.hpp"

namespace stackrun::bots {
namespace {

using platformer::draw_level;
using platformer::Level;

/// The finish is right above the start, but the way there is a ferry, a spring and a crumbling bridge.
Level detour() {
  return draw_level({"##############################################",  //
                     "#............................................#",  //
                     "#............................................#",  //
                     "#............................................#",  //
                     "#.F....w.....................................#",  //
                     "###########...%%...%%...%%...%%...####.......#",  //
                     "###########^^^^^^^^^^^^^^^^^^^^^^^####.......#",  //
                     "######################################.......#",  //
                     "#............................................#",  //
                     "#............................................#",  //
                     "#............................................#",  //
                     "#............................................#",  //
                     "#.S.......................................*..#",  //
                     "#######..............................#########",  //
                     "#######..............................#########",  //
                     "#######^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^#########",  //
                     "##############################################"},
                    {platformer::platform({272, 104, 24, 8}, {-216, 0}, 60)});
}

TEST(RouteFinder, FinishesALevelThatNeedsWaitingAndADetour) {
  const auto level = std::make_shared<const Level>(detour());
  const std::optional<FinishingRun> route = find_route(level);
  ASSERT_TRUE(route);
  EXPECT_GT(route->finish_ticks, 0);
  EXPECT_EQ(replay(level, route->inputs), route->finish_ticks);
  EXPECT_EQ(find_route(level)->inputs, route->inputs);
}

TEST(RouteFinder, WaitsALongTimeForALiftThatHasJustLeft) {
  platformer::Drawing tower = platformer::raised(40, {"..............................",  //
                                                      ".S............................",  //
                                                      "##############################"});
  tower[4].replace(0, 3, ".F.");
  tower[5].replace(0, 20, 20, '-');
  const auto level = std::make_shared<const Level>(
      draw_level(tower, {platformer::platform({200, 320, 24, 8}, {0, -280}, 60)}));
  const std::optional<FinishingRun> route = find_route(level, {.max_steps = 2'000'000});
  ASSERT_TRUE(route);
  EXPECT_EQ(replay(level, route->inputs), route->finish_ticks);
}

TEST(RouteFinder, DropsThroughAOneWayFloor) {
  const auto level = std::make_shared<const Level>(
      draw_level({"#####", "#...#", "#S..#", "#---#", "#...#", "#...#", "#..F#", "#####"}));
  const std::optional<FinishingRun> route = find_route(level, {.max_steps = 400'000});
  ASSERT_TRUE(route);
  EXPECT_EQ(replay(level, route->inputs), route->finish_ticks);
  EXPECT_EQ(replay(level, route->inputs, platformer::Version::v1), 0);
}

TEST(RouteFinder, JumpsFromAFastLiftToAFinishThatNothingElseReaches) {
  platformer::Drawing tower = platformer::raised(30, {"..........", ".S........", "##########"});
  tower[8][5] = 'F';
  const auto level = std::make_shared<const Level>(
      draw_level(tower, {platformer::platform({32, 256, 24, 8}, {0, -72}, 240)}));
  const std::optional<FinishingRun> route = find_route(level, {.max_steps = 2'000'000});
  ASSERT_TRUE(route);
  EXPECT_EQ(replay(level, route->inputs), route->finish_ticks);
  EXPECT_EQ(replay(level, route->inputs, platformer::Version::v1), 0);
}

TEST(RouteFinder, GivesUpOnAFinishThatIsWalledIn) {
  const auto level = std::make_shared<const Level>(draw_level({"#######",  //
                                                               "#..#..#",  //
                                                               "#S.#.F#",  //
                                                               "#######"}));
  EXPECT_FALSE(find_route(level, {.max_steps = 400'000}));
}

TEST(Racer, BeatsABotOfMuchLessSkill) {
  BotMatch game(setup_on(modes::race, detour(), 3), {1, 3, 5});
  game.play(120 * ticks_per_second);
  ASSERT_TRUE(score(game, 0) && score(game, 1) && score(game, 2));
  EXPECT_GT(score(game, 0), score(game, 1));
  EXPECT_GT(score(game, 1), score(game, 2));
}

TEST(Racer, StartsAgainWhenItsKeysAreTakenAway) {
  BotMatch game(setup_on(modes::race, detour(), 1), {5});
  while (game.world<platformer::World>().players[0].runner.body.box.x < 100) game.play(1);
  game.match.apply(0, Input{.key = Key::release_all});
  for (int tick = 0; tick < 60; ++tick) game.match.play_tick();
  game.play(60 * ticks_per_second);
  EXPECT_TRUE(score(game, 0));
}

}  // namespace
}  // namespace stackrun::bots
