// Several keys that play as one profile: what pairing carries over, and what removing and erasing leave.
#include "server/store/devices.hpp"

#include "tests/unit/store/fixture.hpp"

namespace stackrun::store {
namespace {

class Devices : public StoreTest {
 protected:
  pb::Answer change(const pb::Query& query, const std::string& name, const std::string& offering_name = {}) {
    return store()
        .change_devices({.query = query,
                         .key = "key-" + name,
                         .asked_name = name,
                         .offering_key = "key-" + offering_name,
                         .on_key_moved = [this](const std::string& key) { moved.push_back(key); }})
        .get();
  }

  /// The first enters the code that the second shows.
  pb::Answer pair(const std::string& name, const std::string& offering_name, bool confirmed = true) {
    identity(name);
    identity(offering_name);
    pb::Query query;
    query.mutable_pair()->set_confirmed(confirmed);
    return change(query, name, offering_name);
  }

  pb::Answer remove_others(const std::string& name) {
    pb::Query query;
    query.mutable_remove_other_devices();
    return change(query, name);
  }

  rooms::SignInResult visit(const std::string& name) { return sign_in("key-" + name, name); }
  std::string identity(const std::string& name) { return visit(name).identity; }
  pb::Answer::Profile profile(const std::string& name) { return ask("profile {}", identity(name)).profile(); }

  std::vector<std::string> moved;
};

TEST_F(Devices, APairedKeyIsTheProfileAfterARestartAndItsOldNameIsFree) {
  ASSERT_TRUE(pair("Phone", "Ann").pairing().done());
  EXPECT_THAT(moved, ElementsAre("key-Phone"));
  close();
  EXPECT_EQ(identity("Phone"), "key-Ann");
  EXPECT_EQ(visit("Phone").name, "Ann");
  EXPECT_EQ(store().identity_of("key-Phone"), "key-Ann");
  EXPECT_EQ(ask("devices {}", "key-Ann").devices().count(), 2U);
  EXPECT_EQ(store().profile_count(), 1);
  EXPECT_EQ(sign_in("another key", "Phone").name, "Phone");
}

TEST_F(Devices, ARenameOnOneDeviceIsNotUndoneByAnothersOldName) {
  pair("Phone", "Ann");
  EXPECT_EQ(sign_in("key-Phone", "Annie").name, "Annie");
  EXPECT_EQ(visit("Ann").name, "Annie");
  EXPECT_EQ(store().sign_in({.identity = "key-Ann", .name = "Ann", .renaming = true}).get().name, "Ann");
  EXPECT_EQ(sign_in("key-Phone", "Annie").name, "Ann");
}

TEST_F(Devices, MatchesAndTheBetterRecordsAreCarriedOverOnlyOnceConfirmed) {
  save(sprint_of("Ann", 4000));
  save(sprint_of("Phone", 3000));
  save(match_of(modes::ultra, {{"Ann", 1, 900}, {"Phone", 2, 500}}));
  EXPECT_THAT(pair("Phone", "Ann", false).pairing().consequences(),
              ElementsAre(HasSubstr("matches and records go to Ann"), HasSubstr("name Phone is given up")));
  EXPECT_EQ(leaderboard("sprint").rows_size(), 2);

  pair("Phone", "Ann");
  EXPECT_THAT(lines_of(leaderboard("sprint")), ElementsAre("1 Ann 3000"));
  EXPECT_THAT(lines_of(leaderboard("ultra")), ElementsAre("1 Ann 900"));
  EXPECT_EQ(profile("Phone").matches_played(), 3U);
  EXPECT_EQ(profile("Phone").history_size(), 3);
}

TEST_F(Devices, AMatchThatEndsAfterThePairingCountsForTheProfile) {
  pair("Phone", "Ann");
  save(sprint_of("Phone", 3000));
  EXPECT_THAT(lines_of(leaderboard("sprint")), ElementsAre("1 Ann 3000"));
}

TEST_F(Devices, ALowRatingFollowsItsKeyIntoAnUnratedProfile) {
  save(duel_of("Rival", "Ann"));
  pair("Ann", "Fresh");
  EXPECT_EQ(profile("Ann").name(), "Fresh");
  EXPECT_EQ(profile("Ann").rating().losses(), 1U);
}

TEST_F(Devices, OfTwoRatingsTheOneFromMoreDuelsStaysWhicheverShowsTheCode) {
  for (const std::string number : {"1", "2"}) {
    save(duel_of("Lucky" + number, "Rival"));
    for (int duel = 0; duel < 2; ++duel) save(duel_of("Rival", "Ann" + number));
  }
  EXPECT_THAT(pair("Lucky1", "Ann1").pairing().consequences(1), HasSubstr("The other is deleted"));
  pair("Ann2", "Lucky2");
  for (const char* const name : {"Lucky1", "Lucky2"}) {
    EXPECT_EQ(profile(name).rating().losses(), 2U);
    EXPECT_LT(profile(name).rating().rating(), rooms::first_rating);
  }
}

TEST_F(Devices, AKeyThatLeavesAProfileWithOtherDevicesTakesNothingAlong) {
  pair("Phone", "Ann");
  save(sprint_of("Ann", 3000));
  EXPECT_THAT(pair("Ann", "Bo").pairing().consequences(),
              ElementsAre(HasSubstr("stay with its other devices")));
  EXPECT_EQ(profile("Ann").bests_size(), 0);
  EXPECT_EQ(profile("Phone").bests_size(), 1);
  remove_others("Bo");
  EXPECT_THAT(identity("Ann"), testing::Not(testing::AnyOf("key-Ann", "key-Bo")));
}

TEST_F(Devices, RemovingTheOthersShutsOutEvenTheFirstKey) {
  save(sprint_of("Ann", 3000));
  pair("Phone", "Ann");
  pair("Tablet", "Phone");
  moved.clear();
  EXPECT_EQ(remove_others("Phone").devices().count(), 1U);
  EXPECT_THAT(moved, testing::UnorderedElementsAre("key-Ann", "key-Tablet"));
  EXPECT_EQ(profile("Phone").bests_size(), 1);
  EXPECT_EQ(profile("Tablet").bests_size(), 0);
  EXPECT_EQ(profile("Ann").bests_size(), 0);
  EXPECT_THAT(visit("Ann").name, testing::StartsWith("Ann#"));

  store().impose({Penalty::ban, By::identity, "key-Ann"}, "", std::nullopt);
  EXPECT_THAT(visit("Phone").refusal, HasSubstr("banned"));
  EXPECT_EQ(visit("Ann").refusal, "");
}

TEST_F(Devices, AProfileHasOnlySoManyAndNoneTwice) {
  for (int device = 1; device < max_devices; ++device)
    EXPECT_TRUE(pair("Phone" + std::to_string(device), "Ann").pairing().done());
  EXPECT_THAT(pair("Tablet", "Ann").failure(), HasSubstr("all the 8 devices"));
  EXPECT_THAT(pair("Phone1", "Phone2").failure(), HasSubstr("already plays as"));
}

TEST_F(Devices, ABanOrAMuteReachesEveryKeyAndForbidsChanges) {
  pair("Phone", "Ann");
  for (const Penalty penalty : {Penalty::mute, Penalty::ban}) {
    store().impose({penalty, By::identity, "key-Ann"}, "", 1h);
    EXPECT_TRUE(penalty == Penalty::mute ? visit("Phone").muted : !visit("Phone").refusal.empty());
    for (const pb::Answer& answer : {pair("Phone", "Bo"), pair("Bo", "Phone"), remove_others("Phone")})
      EXPECT_THAT(answer.failure(), HasSubstr("banned or muted"));
    now += 3600;
  }
}

TEST_F(Devices, ErasingAProfilePartsItsKeysUnlessItIsBanned) {
  pair("Phone", "Ann");
  pair("Tablet", "Bo");
  store().impose({Penalty::ban, By::identity, "key-Bo"}, "", std::nullopt);
  store().erase("key-Ann");
  store().erase("key-Bo");
  EXPECT_EQ(identity("Phone"), "key-Phone");
  EXPECT_EQ(identity("Ann"), "key-Ann");
  EXPECT_THAT(visit("Tablet").refusal, HasSubstr("banned"));
}

TEST_F(Devices, APairedKeyIsRefusedWhileItsProfileCannotBeLookedUp) {
  pair("Phone", "Ann");
  close();
  store();
  Database(database_file()).run("ALTER TABLE devices RENAME TO damaged");
  EXPECT_THAT(visit("Phone").refusal, HasSubstr("cannot look up"));
  EXPECT_EQ(identity("Bo"), "key-Bo");
}

}  // namespace
}  // namespace stackrun::store
