#include <gmock/gmock.h>

#include "tests/support/platformer/drawn_setup.hpp"

namespace stackrun::modes {
namespace {

using platformer::Drawing;
using testing::ElementsAre;

void press(Match& match, int seat, Key key, bool down = true) {
  const Mode& mode = *match.setup().mode;
  match.apply(mode.world_of(seat), Input{static_cast<std::uint8_t>(mode.player_of(seat)), key, down});
}

/// Gives the number of ticks played, which is fewer if the match ends.
int play(Match& match, int ticks) {
  int played = 0;
  for (; played < ticks && !match.finished(); ++played) match.play_tick();
  return played;
}

std::vector<int> places(const Match& match) {
  std::vector<int> result;
  for (const Standing& standing : match.state().standings) result.push_back(standing.place);
  return result;
}

std::optional<std::int64_t> score(const Match& match, int seat) {
  return match.state().standings[seat].score;
}

const Drawing track = {"..............",  //
                       ".S..........F.",  //
                       "##############"};
constexpr int track_ticks = 57;

TEST(Race, RanksByBestTimeAndEndsFiveSecondsAfterEverybodyHasOne) {
  Match match(drawn_setup(race, track, 3), 1);
  press(match, 1, Key::right);
  play(match, 10);
  press(match, 0, Key::right);
  play(match, 600);
  EXPECT_FALSE(match.finished());
  press(match, 2, Key::retry);
  press(match, 2, Key::right);
  EXPECT_EQ(play(match, 1000), track_ticks + 5 * ticks_per_second);
  EXPECT_THAT(places(match), ElementsAre(3, 1, 1));
  EXPECT_EQ(score(match, 0), track_ticks + 10);
  EXPECT_EQ(score(match, 2), track_ticks);
}

TEST(Race, EndsAtTheTimeLimitWithNoScoreForThoseWhoNeverFinished) {
  Match match(drawn_setup(race, track, 2, {.time_limit_s = 10}), 1);
  press(match, 1, Key::right);
  EXPECT_EQ(play(match, 1000), 10 * ticks_per_second);
  EXPECT_THAT(places(match), ElementsAre(2, 1));
  EXPECT_FALSE(score(match, 0));
}

TEST(Race, WaitsForAWorldThatLagsAndCountsItsFinishInItsOwnTicks) {
  Match match(drawn_setup(race, track, 2, {.time_limit_s = 10}), 1);
  for (int tick = 0; !match.finished(); ++tick) {
    if (!match.world(0).over()) match.step(0);
    if (match.world(1).tick() == Tick{600 - track_ticks}) press(match, 1, Key::right);
    if (tick >= 120) match.step(1);
    match.end_tick();
  }
  EXPECT_EQ(match.state().now, Tick{720});
  EXPECT_EQ(score(match, 1), 600);
}

TEST(Race, StaysOpenWhileALonePlayerKeepsRetrying) {
  Match match(drawn_setup(race, track, 1), 1);
  press(match, 0, Key::right);
  for (int run = 0; run < 10; ++run) {
    play(match, track_ticks + 3 * ticks_per_second);
    press(match, 0, Key::retry);
    press(match, 0, Key::retry, false);
  }
  EXPECT_EQ(play(match, 1000), track_ticks + 4 * ticks_per_second);
  EXPECT_EQ(score(match, 0), track_ticks);
}

TEST(Race, TimesALateJoinerFromTheirOwnStartInASeatThatWasLeftWithoutATime) {
  Match match(drawn_setup(race, track, 3), 1);
  press(match, 0, Key::right);
  play(match, 100);
  match.leave(0);
  match.leave(1);
  EXPECT_EQ(match.join({}, match.state().now), 1);
  EXPECT_EQ(score(match, 0), track_ticks);
  EXPECT_FALSE(score(match, 1));
  press(match, 1, Key::right);
  play(match, 100);
  EXPECT_EQ(score(match, 1), track_ticks);
}

TEST(Race, GivesAPlayerWhoJoinsAsItClosesTheSameEnd) {
  Match match(drawn_setup(race, track, 2), 1);
  for (const int seat : {0, 1}) press(match, seat, Key::right);
  play(match, 100);
  match.join({}, match.state().now);
  EXPECT_EQ(100 + play(match, 1000), track_ticks + 5 * ticks_per_second);
  EXPECT_THAT(places(match), ElementsAre(1, 1, 3));
}

/// Whoever appears at the upper spawn drops onto whoever is at the lower.
const Drawing shaft = platformer::raised(8, {"#.#", "#S#", "#.#", "#.#", "#.#", "#S#", "###"});

/// An arena in the shaft, in which everybody holds a key that does not move them, so that nobody is idle.
Match stomping_match(int players, const Rules& rules = {}) {
  Match match(drawn_setup(arena, shaft, players, rules), 1);
  for (int seat = 0; seat < players; ++seat) press(match, seat, Key::up);
  return match;
}

TEST(Arena, IsDrawnIfNobodyPressesAKey) {
  Match match(drawn_setup(arena, shaft, 2, {.time_limit_s = 10}), 1);
  play(match, 1000);
  EXPECT_THAT(places(match), ElementsAre(1, 1));
  EXPECT_EQ(score(match, 0), 0);
}

TEST(Arena, EndsWhenSomebodyReachesTheScoreLimit) {
  Match match = stomping_match(2, {.score_limit = 1});
  EXPECT_LT(play(match, 1000), 300);
  EXPECT_THAT(places(match), ElementsAre(1, 2));
  EXPECT_EQ(score(match, 0), 1);
  EXPECT_EQ(score(match, 1), 0);
}

TEST(Arena, TeamMatesWinTogether) {
  Match match = stomping_match(4, {.teams = 2, .score_limit = 2});
  play(match, 1000);
  EXPECT_THAT(places(match), ElementsAre(1, 2, 1, 2));
}

TEST(Arena, IsDrawnAtTheTimeLimitWithEqualScores) {
  Match match(drawn_setup(arena, track, 2, {.time_limit_s = 10}), 1);
  EXPECT_EQ(play(match, 1000), 10 * ticks_per_second);
  EXPECT_THAT(places(match), ElementsAre(1, 1));
}

TEST(Arena, GoesToTheLastPlayerWhoStaysEvenIfBehind) {
  Match match = stomping_match(2);
  while (score(match, 0).value_or(0) == 0) match.play_tick();
  match.leave(0);
  EXPECT_EQ(play(match, 1000), 1);
  EXPECT_THAT(places(match), ElementsAre(2, 1));
}

TEST(Arena, ANewcomerInALeftSeatStartsFromNothing) {
  Match match = stomping_match(3);
  while (score(match, 0).value_or(0) == 0) match.play_tick();
  match.leave(0);
  EXPECT_EQ(match.join({}, match.state().now), 0);
  match.play_tick();
  EXPECT_EQ(score(match, 0), 0);
  EXPECT_EQ(platformer_world(match.state(), 0).team_scores[0], 0);
  EXPECT_TRUE(platformer_world(match.state(), 0).players[0].is_protected());
}

TEST(Playground, LetsSixteenComeAndGoAndNeverEnds) {
  Match match(drawn_setup(playground, track, 1, {.time_limit_s = 10}), 1);
  while (match.join({}, match.state().now) < playground.max_players - 1) match.play_tick();
  match.leave(3);
  EXPECT_EQ(play(match, 1000), 1000);
  EXPECT_EQ(std::ranges::count_if(platformer_world(match.state(), 0).players, &platformer::Player::alive),
            15);
}

TEST(PlatformerModes, NameOnlyRulesThatExist) {
  for (const Mode* mode : {&race, &arena, &playground}) {
    for (const std::string_view rule : mode->rules) EXPECT_NE(find_rule(rule), nullptr) << rule;
  }
}

}  // namespace
}  // namespace stackrun::modes
