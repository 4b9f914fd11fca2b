#include <gmock/gmock.h>

#include "tests/support/tetris/editable_match.hpp"

namespace stackrun::modes {
namespace {

using testing::ElementsAre;
using tetris::Status;

TEST(Versus, ALossIsFinalOnlyOnceTheRivalHasPassedIt) {
  EditableMatch game(versus, 2);
  game.reach(0, 500, Status::lost);
  game.reach(1, 500);
  EXPECT_THAT(game.places(), ElementsAre(0, 0));
  EXPECT_FALSE(game.state.finished);
  game.reach(1, 501);
  EXPECT_THAT(game.places(), ElementsAre(2, 1));
  EXPECT_TRUE(game.state.finished);
}

TEST(Versus, ALaggingRivalWhoLostEarlierStillLoses) {
  EditableMatch game(versus, 2);
  game.reach(0, 500, Status::lost);
  game.reach(1, 499, Status::lost);
  EXPECT_THAT(game.places(), ElementsAre(1, 2));
}

TEST(Versus, EqualTicksDraw) {
  EditableMatch game(versus, 2);
  game.reach(0, 500, Status::lost);
  game.reach(1, 500, Status::lost);
  EXPECT_THAT(game.places(), ElementsAre(1, 1));
  EXPECT_TRUE(game.state.finished);
}

TEST(Versus, ALeaverIsOutAtTheirWorldsTick) {
  EditableMatch game(versus, 2);
  game.reach(0, 500, Status::lost);
  game.reach(1, 450);
  game.leave(1);
  EXPECT_THAT(game.places(), ElementsAre(1, 2));
}

TEST(Versus, ATeamLastsAsLongAsItsLastPlayerAndNeverAttacksItself) {
  EditableMatch game(versus, 4, {.teams = 2});
  for (int attack = 0; attack < 20; ++attack) EXPECT_EQ(game.attack(0, 1).at(0).world % 2, 1);
  game.reach(0, 100, Status::lost);
  game.reach(1, 200, Status::lost);
  game.reach(2, 400);
  EXPECT_THAT(game.places(), ElementsAre(0, 0, 0, 0));
  game.reach(3, 300, Status::lost);
  EXPECT_THAT(game.places(), ElementsAre(1, 2, 1, 2));
}

TEST(Royale, GivesEachPlaceAsSoonAsItIsFinal) {
  EditableMatch game(royale, 4);
  game.reach(2, 100, Status::lost);
  game.reach(0, 150);
  game.reach(1, 150);
  EXPECT_THAT(game.places(), ElementsAre(0, 0, 0, 0));
  game.reach(3, 90, Status::lost);
  EXPECT_THAT(game.places(), ElementsAre(0, 0, 3, 4));
  EXPECT_FALSE(game.state.finished);
}

TEST(Results, DoNotDependOnTheOrderInWhichWorldsAreHeardFrom) {
  const std::array ends = {300, 280, 300, 350, 290};
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random{seed};
    const bool racing = seed % 2 == 0;
    EditableMatch game(racing ? sprint : royale, ends.size());
    std::vector<int> announced(ends.size());
    while (!game.state.finished) {
      const int seat = random.below(ends.size());
      const int tick = std::min(game.world(seat).tick.count + random.below(120), ends[seat]);
      if (game.world(seat).over()) continue;
      game.reach(seat, tick, tick < ends[seat] ? Status::playing : racing ? Status::finished : Status::lost);
      ASSERT_TRUE(announced[seat] == 0 || announced[seat] == game.places()[seat]);
      announced = game.places();
    }
    ASSERT_EQ(game.places(), (racing ? std::vector{3, 1, 3, 5, 2} : std::vector{2, 5, 2, 1, 4})) << seed;
  }
}

TEST(Sprint, RunsThatEndedEarlyHaveNoTimeAndRankByLines) {
  EditableMatch game(sprint, 3);
  game.edit(1, [](tetris::World& world) { world.stats.lines = 30; });
  game.reach(0, 200, Status::lost);
  game.reach(1, 100, Status::lost);
  game.reach(2, 9000, Status::finished);
  EXPECT_THAT(game.state.standings, ElementsAre(Standing{3}, Standing{2}, Standing{1, 9000}));
}

TEST(Marathon, RanksByScoreOnceEveryoneIsDone) {
  EditableMatch game(marathon, 2);
  game.edit(0, [](tetris::World& world) { world.stats.score = 700; });
  game.reach(0, 200, Status::lost);
  game.reach(1, 900);
  EXPECT_FALSE(game.state.finished);
  game.leave(1);
  EXPECT_THAT(game.state.standings, ElementsAre(Standing{1, 700}, Standing{2, 0}));
}

}  // namespace
}  // namespace stackrun::modes
