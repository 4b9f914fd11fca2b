// What the operator can take from a profile.
#include "tests/unit/store/fixture.hpp"

namespace stackrun::store {
namespace {

class Moderation : public StoreTest {
 protected:
  /// The match list and the series, as anybody can fetch them.
  std::string public_history(const pb::Receipt& receipt) {
    return ask("replay_list {}").SerializeAsString() +
           ask("series { id: " + std::to_string(receipt.series_id()) + " }").SerializeAsString();
  }
};

TEST_F(Moderation, RemovesRecordsFromOneLeaderboardOrAllAndARating) {
  const pb::Receipt sprint = save(sprint_of("Ann", 3000));
  save(match_of(modes::ultra, {{"Ann", 1, 100}, {"Bob", 2, 50}}));
  save(duel_of("Ann", "Bob"));
  EXPECT_EQ(store().remove_records("key-Ann", sprint.board_id()), 1);
  EXPECT_THAT(lines_of(leaderboard("sprint")), IsEmpty());
  EXPECT_EQ(store().remove_records("key-Ann", std::nullopt), 1);
  EXPECT_THAT(lines_of(leaderboard("ultra")), ElementsAre("1 Bob 50"));
  EXPECT_TRUE(store().remove_rating("key-Ann"));
  EXPECT_FALSE(store().remove_rating("key-Ann"));
  EXPECT_EQ(store().rating_of("key-Ann").get(), 1500);
  EXPECT_EQ(store().remove_records("nobody", std::nullopt), 0);
}

TEST_F(Moderation, ARemovedNameLeavesTheHistoryAndNeverComesBack) {
  const pb::Receipt duel = save(duel_of("Rude", "Bob"));
  EXPECT_EQ(store().remove_name("key-Rude"), "Player#1");
  close();
  EXPECT_THAT(public_history(duel), testing::AllOf(testing::Not(HasSubstr("Rude")), HasSubstr("Bob")));
  EXPECT_EQ(sign_in("key-Rude", "Rude").name, "Player#1");
  EXPECT_EQ(sign_in("key-Rude", "RUDE\u200D").name, "Player#1");
  EXPECT_EQ(sign_in("key-Rude", "Polite").name, "Polite");
  EXPECT_EQ(store().remove_name("nobody"), std::nullopt);
}

TEST_F(Moderation, AGuestsNameCanBeErasedFromListsAndReplays) {
  const pb::Receipt duel = save(match_of(modes::versus, {{"guest rude"}, {"guest rude 2"}, {"Bob"}}));
  EXPECT_EQ(store().erase_guest("Bob"), 0);
  EXPECT_EQ(store().erase_guest("guest rude"), 1);
  EXPECT_EQ(fetch(duel.replay_id()), "");
  EXPECT_THAT(ask("profile {}", "key-Bob").profile().history(0).match().players(),
              ElementsAre("(erased)", "guest rude 2", "Bob"));
}

TEST_F(Moderation, StaffNamesInBracketsAndFalseNumbersAreNotFree) {
  for (const std::string name : {"[Admin]", "Admin.", "(erased)", "Ann\u266F7"})
    EXPECT_NE(sign_in("key", name).name, name);
}

TEST_F(Moderation, ErasingLeavesOnlyBansAndReplaysThatHoldOthersRecords) {
  const pb::Receipt own = save(sprint_of("Ann", 2000));
  const pb::Receipt shared = save(match_of(modes::sprint, {{"Ann", 1, 2500}, {"Bob", 2, 3000}}));
  const pb::Receipt duel = save(duel_of("Ann", "Bob"));
  sign_in("key-Ann", "Renamed");
  store().impose({.subject = "key-Ann"}, "", std::nullopt);
  EXPECT_EQ(store().erase("key-Ann"), 1);

  EXPECT_EQ(store().erase("key-Ann"), std::nullopt);
  EXPECT_EQ(store().profile_count(), 1);
  EXPECT_EQ(fetch(own.replay_id()), "");
  EXPECT_THAT(listed_replays(), ElementsAre(shared.replay_id()));
  EXPECT_THAT(public_history(duel), testing::AllOf(testing::Not(HasSubstr("Ann")), HasSubstr("Bob")));
  EXPECT_EQ(store().profile_of("key-Bob")->history_size(), 2);
  EXPECT_EQ(sign_in("c", "Renamed").name, "Renamed");
  EXPECT_NE(sign_in("key-Ann", "Ann").refusal, "");
}

}  // namespace
}  // namespace stackrun::store
