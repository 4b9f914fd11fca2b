// Teams, roles, leaving and results, and the bots that play whole rounds.
#include <gtest/gtest.h>

#include "common/modes/catalog.hpp"
#include "common/modes/match.hpp"
#include "common/modes/series.hpp"
#include "tools/sim/balance/rounds.hpp"

namespace stackrun::modes {
namespace {

/// One digit for each seat: the team that it asks for.
Setup setup_of(std::string_view teams, int teams_rule = 0, int round = 0) {
  Setup setup{.mode = &climb_mode, .rules = {.teams = teams_rule}, .round = round};
  for (const char team : teams) setup.seats.push_back({.team = team - '0'});
  return setup;
}

std::string formed(const Setup& setup) {
  const Match match(setup, 1);
  std::string teams;
  for (const Seat& seat : match.setup().seats) teams += static_cast<char>('0' + seat.team);
  return teams;
}

const climb::World& world_of(const Match& match) { return match.world(0).as<climb::World>(); }

std::vector<int> places_at_the_end(Match& match) {
  while (!match.finished() && match.state().now.count < sim::stuck_ticks) match.play_tick();
  std::vector<int> places;
  for (const Standing& standing : match.state().standings) places.push_back(standing.place);
  return places;
}

TEST(Teams, FormByThemselvesFromNeighbouringSeats) {
  EXPECT_EQ(formed(setup_of("00")), "00");
  EXPECT_EQ(formed(setup_of("000")), "000");
  EXPECT_EQ(formed(setup_of("0123")), "0011");
  EXPECT_EQ(formed(setup_of("00000")), "00011");
  EXPECT_EQ(formed(setup_of("0000000000000000")), "0000111122223333");
}

TEST(Teams, StayAsChosenIfTheyCanPlay) {
  EXPECT_EQ(formed(setup_of("0101", 2)), "0101");
  EXPECT_EQ(formed(setup_of("0000", 1)), "0000");
  EXPECT_EQ(formed(setup_of("000001", 2)), "000111");
  EXPECT_EQ(formed(setup_of("00000", 1)), "00011");
  EXPECT_EQ(formed(setup_of("0123", 4)), "0011");
}

TEST(Rules, ThatOnlyOtherModesOfferChangeNothing) {
  modes::Setup changed = setup_of("0011");
  changed.rules.attack = 1;
  changed.rules.garbage_cap = 2;
  EXPECT_EQ(Match(changed, 1).world(0), Match(setup_of("0011"), 1).world(0));
}

TEST(Series, LastsUntilEverybodyHasBuilt) {
  for (int round = 0; round < 3; ++round) {
    const Match match(setup_of("000111", 2, round), 1);
    EXPECT_EQ(world_of(match).wells[0].builder, round);
    EXPECT_EQ(world_of(match).wells[1].builder, 3 + round);
    EXPECT_EQ(series_over(match.setup(), round + 1), round == 2);
  }
}

TEST(Series, HasOneDeciderWhenTwoTeamsAreLevel) {
  EXPECT_TRUE(series_over(setup_of("0011", 2, 1), 2));
  EXPECT_FALSE(series_over(setup_of("0011", 2, 1), 1));
  EXPECT_TRUE(series_over(setup_of("0011", 2, 2), 1));
}

TEST(Referee, DealsEveryTeamTheSame) {
  const Match match(setup_of("00112233"), 7);
  const climb::Well& first = world_of(match).wells.front();
  const climb::Well& last = world_of(match).wells.back();
  EXPECT_GE(first.game.queue.size(), 20U);
  EXPECT_EQ(first.game.queue, last.game.queue);
  EXPECT_FALSE(first.item_rolls.queue.empty());
  EXPECT_EQ(first.item_rolls.queue, last.item_rolls.queue);
  EXPECT_EQ(first.rubble_rolls.queue, last.rubble_rolls.queue);
  EXPECT_NE(first.item_rolls.queue, first.rubble_rolls.queue);
}

TEST(Referee, EndsARoundInWhichNobodyPlaysAsADraw) {
  Match match(setup_of("0011"), 1);
  EXPECT_EQ(places_at_the_end(match), (std::vector{1, 1, 1, 1}));
}

TEST(Leaving, MakesARunnerTheBuilderWithItsOwnHandling) {
  modes::Setup setup = setup_of("000111", 2);
  setup.seats[1].handling.das_ms = 90;
  Match match(setup, 1);
  match.leave(0);
  match.play_tick();
  const climb::Well& well = world_of(match).wells[0];
  EXPECT_EQ(well.builder, 1);
  EXPECT_EQ(well.game.controls.handling.das_ms, 90);
  EXPECT_EQ(well.climbers.size(), 1U);
  EXPECT_FALSE(match.finished());
}

TEST(Leaving, PutsATeamOfOneOut) {
  for (const int seat : {0, 1}) {
    Match match(setup_of("0011"), 1);
    match.leave(seat);
    EXPECT_EQ(places_at_the_end(match), (std::vector{2, 2, 1, 1}));
    EXPECT_EQ(match.state().now.count, 1);
  }
}

TEST(Bots, ReachTheGoalAndBeatEachWorseWayToPlay) {
  using bots::BuildingStyle;
  for (const sim::BotTeam worse :
       {sim::BotTeam{.style = BuildingStyle::only_tetris}, sim::BotTeam{.runner_skill = 1},
        sim::BotTeam{.style = BuildingStyle::never_clears}}) {
    int wins = 0;
    int goals = 0;
    for (int seed = 0; seed < 4; ++seed) {
      const sim::Round round = sim::play_round({{}, worse}, seed, seed);
      wins += int{round.teams.front().won};
      goals += int{round.reached_goal};
    }
    EXPECT_GE(wins, 3);
    EXPECT_GE(goals, 1);
  }
}

}  // namespace
}  // namespace stackrun::modes
