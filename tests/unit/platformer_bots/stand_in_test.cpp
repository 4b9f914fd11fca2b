#include <gtest/gtest.h>

#include "tests/unit/platformer_bots/bot_match.hpp"

namespace stackrun::bots {
namespace {

constexpr int minute_ticks = 60 * ticks_per_second;

const platformer::Drawing hall = platformer::raised(6, {"#............................#",  //
                                                        "#.......----......----.......#",  //
                                                        "#............................#",  //
                                                        "#.S....S....C..C......S....S.#",  //
                                                        "##############################"});

TEST(StandIn, ChangesKeysSixTimesASecondInEveryMode) {
  for (const modes::Mode* mode : {&modes::race, &modes::arena, &modes::playground}) {
    BotMatch game(drawn_setup(*mode, hall, 2, {.score_limit = 99}), {0, 0});
    game.play(minute_ticks);
    EXPECT_EQ(game.key_changes, 2 * 6 * 60) << mode->name;
  }
}

TEST(StandIn, StompsRivalsInAnArena) {
  BotMatch game(drawn_setup(modes::arena, hall, 4, {.score_limit = 99}), {0, 0, 0, 0});
  game.play(minute_ticks);
  EXPECT_GE(*game.score(0) + *game.score(1) + *game.score(2) + *game.score(3), 8);
}

TEST(StandIn, SometimesDragsACrateInThePlayground) {
  BotMatch game(drawn_setup(modes::playground, hall, 1), {0});
  int held_ticks = 0;
  for (int tick = 0; tick < minute_ticks; ++tick) {
    game.play(1);
    held_ticks +=
        std::ranges::count(game.world().props, platformer::PropState::held, &platformer::Prop::state);
  }
  EXPECT_GT(held_ticks, 0);
  EXPECT_LT(held_ticks, minute_ticks / 2);
}

}  // namespace
}  // namespace stackrun::bots
