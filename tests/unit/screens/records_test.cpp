// Tables of records, and the best run that a ghost follows.
#include <gmock/gmock.h>

#include "client/screens/match/ghost.hpp"
#include "client/screens/menus/record_tables.hpp"
#include "common/modes/catalog.hpp"

namespace stackrun::screens {
namespace {

TEST(RecordTables, AFullPageAsksForTheNextAndAShortOneDoesNot) {
  pb::Query asked;
  asked.mutable_leaderboard()->set_board_id(7);
  asked.mutable_leaderboard()->set_skip(50);
  pb::Answer answer;
  for (int row = 0; row < 49; ++row) answer.mutable_leaderboard()->add_rows();
  EXPECT_FALSE(leaderboard_table(asked, answer).more);
  answer.mutable_leaderboard()->add_rows();
  const pb::Query next = leaderboard_table(asked, answer).more.value();
  EXPECT_EQ(next.leaderboard().board_id(), 7);
  EXPECT_EQ(next.leaderboard().skip(), 100);
}

TEST(RecordTables, HistoryShowsAnyDateAndOffersNoReplayThatWasPruned) {
  pb::Answer answer;
  pb::Answer::Profile::Match& played = *answer.mutable_profile()->add_history();
  played.mutable_match()->set_id(9);
  played.mutable_match()->set_mode("sprint");
  played.mutable_match()->set_unix_time(std::numeric_limits<std::int64_t>::max());
  played.set_place(2);
  played.set_score(3630);
  const RecordTable::Row row = history_table({}, answer).rows.at(0);
  EXPECT_THAT(row.cells, testing::IsSupersetOf({"Sprint", "2nd", "1:00.50"}));
  EXPECT_EQ(row.replay_id, 0);
}

TEST(RecordTables, HistoryGivesAFailedSprintNoPlaceAndNoTime) {
  pb::Answer answer;
  pb::Answer::Replay& match = *answer.mutable_profile()->add_history()->mutable_match();
  match.set_mode("sprint");
  match.set_finished(true);
  const RecordTable::Row row = history_table({}, answer).rows.at(0);
  EXPECT_EQ(row.cells.at(2), "no finish");
  EXPECT_EQ(row.cells.at(3), "");
}

/// Runs right at `speed_px` a tick, seen at every other tick, and finishes or retries after `ticks`.
void run(BestRun& best, int ticks, int speed_px, bool finishes) {
  platformer::World world{.players = {platformer::Player{}}};
  for (world.clock_ticks = 0; world.clock_ticks <= ticks; world.clock_ticks += 2) {
    world.players[0].runner.body.box.x = speed_px * world.clock_ticks;
    if (finishes && world.clock_ticks == ticks) world.run.finish_ticks = ticks;
    best.observe(world);
  }
}

TEST(BestRun, IsTheFastestThatFinished) {
  BestRun best;
  run(best, 10, 9, false);
  EXPECT_TRUE(best.empty());
  run(best, 100, 1, true);
  run(best, 50, 2, true);
  run(best, 80, 3, true);
  EXPECT_EQ(best.finish_ticks(), 50);
  EXPECT_EQ(best.at(10).runner.body.box.x, 20);
  EXPECT_EQ(best.at(500).runner.body.box.x, 100);
}

TEST(Ghost, IsNeverARunOfOlderRulesAnotherLevelOrOtherMovement) {
  const modes::Setup live{.mode = &modes::race, .level = std::make_shared<platformer::Level>()};
  const auto is_comparable_after = [&](const auto& change) {
    modes::Setup recorded = live;
    change(recorded);
    return is_comparable_run(recorded, live);
  };
  EXPECT_TRUE(is_comparable_after([](modes::Setup& setup) { setup.rules.time_limit_s = 30; }));
  EXPECT_FALSE(is_comparable_after([](modes::Setup& setup) { setup.chosen_version = 1; }));
  EXPECT_FALSE(is_comparable_after([](modes::Setup& setup) { setup.rules.tuning = 1; }));
  EXPECT_FALSE(is_comparable_after([](modes::Setup& setup) {
    setup.level = std::make_shared<platformer::Level>(platformer::Level{.width = 3});
  }));
}

}  // namespace
}  // namespace stackrun::screens
