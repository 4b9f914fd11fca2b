// Series as storage keeps them.
#include "tests/unit/store/fixture.hpp"

namespace stackrun::store {
namespace {

class StoredSeries : public StoreTest {
 protected:
  /// A round of one rated series between Ann and Bob, after which they have these points.
  rooms::PlayedMatch round_of(int ann_points, int bob_points) const {
    rooms::PlayedMatch match = duel_of("Ann", "Bob");
    match.setup.round = ann_points + bob_points - 1;
    match.series.id = id;
    match.series.finished = false;
    match.series.entrants[0].points = ann_points;
    match.series.entrants[1].points = bob_points;
    for (rooms::Entrant& entrant : match.series.entrants) entrant.place = 0;
    return match;
  }

  pb::Answer fetch_series() { return ask("series { id: " + std::to_string(id) + " }"); }

  static std::vector<std::string> standings_of(const pb::Answer::Series& series) {
    std::vector<std::string> lines;
    for (const auto& row : series.standings()) {
      lines.push_back(std::to_string(row.place()) + " " + row.name() + " " + std::to_string(row.points()) +
                      (row.forfeited() ? " forfeited" : ""));
    }
    return lines;
  }

  std::uint64_t id = 77;
};

TEST_F(StoredSeries, HoldsItsRoundsAndMovesRatingsOnceAtItsEnd) {
  const pb::Receipt first = save(round_of(1, 0));
  EXPECT_EQ(first.rating_changes_size(), 0);
  EXPECT_EQ(first.series_id(), id);
  EXPECT_FALSE(fetch_series().series().finished());
  save(sprint_of("Cy", 3000));
  save(round_of(1, 1));
  rooms::PlayedMatch last = round_of(1, 2);
  last.series.finish();
  const pb::Receipt receipt = save(last);
  ASSERT_EQ(receipt.rating_changes_size(), 2);
  EXPECT_GT(receipt.rating_changes(1).after(), receipt.rating_changes(1).before());

  close();
  const pb::Answer::Series series = fetch_series().series();
  EXPECT_TRUE(series.finished() && series.ranked());
  EXPECT_THAT(standings_of(series), ElementsAre("1 Bob 2", "2 Ann 1"));
  ASSERT_EQ(series.rounds_size(), 3);
  EXPECT_EQ(series.rounds(0).id(), first.replay_id());
  EXPECT_EQ(series.rounds(2).round(), 2U);
  const pb::Answer::Profile bob = ask("profile {}", "key-Bob").profile();
  EXPECT_EQ(bob.rating().wins() + bob.rating().losses(), 1U);
  EXPECT_EQ(bob.history(0).match().series_id(), id);
  EXPECT_TRUE(bob.history(0).has_rating_change());
  EXPECT_FALSE(bob.history(1).has_rating_change());
}

TEST_F(StoredSeries, CanFinishByForfeitAfterItsLastRound) {
  rooms::Series series = round_of(1, 0).series;
  const pb::Receipt round = save(round_of(1, 0));
  series.entrants[0].forfeited = true;
  series.finish();
  const pb::Receipt receipt = store().store_forfeit(series).get();
  EXPECT_EQ(receipt.replay_id(), round.replay_id());
  EXPECT_THAT(standings_of(fetch_series().series()), ElementsAre("1 Bob 0", "2 Ann 1 forfeited"));
  EXPECT_LT(ask("profile {}", "key-Ann").profile().history(0).rating_change(), 0);
}

TEST_F(StoredSeries, GoesWithTheLastOfItsRounds) {
  options.max_matches = 2;
  save(round_of(1, 0));
  save(round_of(1, 1));
  save(duel_of("Cy", "Di"));
  EXPECT_EQ(fetch_series().series().rounds_size(), 1);
  save(duel_of("Cy", "Di"));
  EXPECT_THAT(fetch_series().failure(), HasSubstr("no such series"));
  EXPECT_EQ(Database(database_file()).number("SELECT count(*) FROM entrants"), 4);
}

TEST_F(StoredSeries, IdsGoOnGrowingAfterARestart) {
  id = store().new_series_id();
  save(round_of(1, 0));
  close();
  EXPECT_EQ(store().new_series_id() >> 32, (id >> 32) + 1);
}

}  // namespace
}  // namespace stackrun::store
