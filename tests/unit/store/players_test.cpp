// Names, profiles, ratings, bans and mutes.
#include "server/store/glicko.hpp"
#include "server/store/name_keys.hpp"
#include "tests/unit/store/fixture.hpp"

namespace stackrun::store {
namespace {

constexpr std::int64_t day_s = 24 * 60 * 60;

using Names = StoreTest;
using Profiles = StoreTest;
using Ratings = StoreTest;
using Sanctions = StoreTest;

TEST_F(Names, BelongToTheFirstIdentityInAnyLetterCase) {
  EXPECT_EQ(sign_in("a", "Ann").name, "Ann");
  EXPECT_EQ(sign_in("b", "ANN").name, "ANN#2");
  EXPECT_EQ(sign_in("", "ann").name, "ann#01");
  close();
  EXPECT_EQ(sign_in("b", "ANN").name, "ANN#2");
  EXPECT_EQ(sign_in("a", "aNN").name, "aNN");

  EXPECT_EQ(sign_in("c", "Émile Łoś Жук Ωμέγας").name, "Émile Łoś Жук Ωμέγας");
  EXPECT_EQ(sign_in("d", "éMILE łOŚ жУК ωΜΈΓΑΣ").name, "éMILE łOŚ жУК ωΜΈΓ#4");
}

TEST_F(Names, ThatLookLikeAKeptOneGetANumber) {
  const rooms::SignInResult owner = sign_in("a", "Alice Lee");
  EXPECT_EQ(owner.name_keys, name_keys("Alice Lee"));
  for (const std::string name : {"ALlCE LEE", "AIice Lee", "A1ice Lee", "\u0410li\u0441\u0435 Lee",
                                 "Alice Lee\u00A0", "Alice Lee\u200D", "Alice Lee\uFE0F", "Alice Lee\u3164",
                                 "\u2800Alice Lee", "Alice \u2003 Lee", "Ａlice Lee"}) {
    const rooms::SignInResult other = sign_in("b", name);
    EXPECT_EQ(other.name, name + "#2");
    EXPECT_EQ(other.name_keys, name_keys(other.name));
    EXPECT_THAT(identities_of(name), ElementsAre("a"));
  }
  EXPECT_EQ(sign_in("b", "Alicé Lee").name, "Alicé Lee");
}

TEST_F(Names, ThatAreBlankBecomePlayer) {
  EXPECT_EQ(sign_in("a", "\u3164").name, "Player");
  EXPECT_EQ(sign_in("a", "\u2800\u00A0").name, "Player");
  EXPECT_EQ(sign_in("", "\u200D").name, "Player#01");
}

TEST_F(Names, OfStaffAndThoseThatLookNumberedAreNeverFree) {
  for (const std::string name : {"Server", "admin", "ADMlN", "Adrnin", "Administrator", "0perator",
                                 "Moderator\u200D", "Ann＃7", "Ann#7\u200D", "Ann#l0", "Ann#７"}) {
    EXPECT_EQ(sign_in("a", name).name, name + "#1");
    EXPECT_THAT(sign_in("", name).name, testing::StartsWith(name + "#0"));
  }
}

TEST_F(Names, GetNewKeysUnderAnotherVersionOfUnicode) {
  sign_in("a", "Ann");
  close();
  Database(database_file())
      .connection()
      .exec("UPDATE name_key_version SET unicode = '1.1'; UPDATE name_keys SET key = 'bob'");
  EXPECT_EQ(sign_in("b", "ann").name, "ann#2");
  EXPECT_EQ(sign_in("b", "Bob").name, "Bob");
}

TEST_F(Names, AreFreedByRenaming) {
  sign_in("a", "Ann");
  sign_in("b", "Ann");
  EXPECT_EQ(sign_in("a", "Anna").name, "Anna");
  EXPECT_EQ(sign_in("b", "Ann").name, "Ann");
  EXPECT_EQ(sign_in("a", "Ann").name, "Ann#1");
}

TEST_F(Names, WithANumberCannotBeAskedFor) {
  sign_in("a", "Ann");
  ASSERT_EQ(sign_in("b", "Ann").name, "Ann#2");
  EXPECT_EQ(sign_in("c", "Ann#2").name, "Ann#3");
  EXPECT_EQ(sign_in("c", "Ann#2 #2").name, "Ann#3");
  EXPECT_EQ(sign_in("", "#2").name, "Player");
  EXPECT_EQ(sign_in("d", "C# 42").name, "C# 42");
}

TEST_F(Names, LeadTheOperatorToIdentities) {
  sign_in("a", "Ann");
  sign_in("b", "Ann");
  sign_in("c", "x'); DROP TABLE--");
  EXPECT_THAT(identities_of("ANN"), ElementsAre("a"));
  EXPECT_THAT(identities_of("ann#2"), ElementsAre("b"));
  EXPECT_THAT(identities_of("x'); DROP TABLE--"), ElementsAre("c"));
  EXPECT_THAT(identities_of("Bob#2"), IsEmpty());
  EXPECT_THAT(identities_of("2"), IsEmpty());
}

TEST_F(Profiles, GuestsBotsAndReturningPlayersWriteNothing) {
  sign_in("a", "Ann");
  Database observer(database_file());
  const auto version = observer.number("PRAGMA data_version");
  EXPECT_EQ(sign_in("", "Bob").name, "Bob");
  EXPECT_EQ(store().sign_in({.identity = "robot", .name = "Bob", .bot = true}).get().name, "Bob");
  EXPECT_EQ(sign_in("a", "Ann").name, "Ann");
  EXPECT_EQ(observer.number("PRAGMA data_version"), version);
  EXPECT_EQ(sign_in("b", "Bob").name, "Bob");
  EXPECT_NE(observer.number("PRAGMA data_version"), version);
}

TEST_F(Profiles, OneAddressMakesOnlySoManyInAnHour) {
  options.new_profiles_per_address_per_hour = 1;
  sign_in("a", "Ann");
  EXPECT_EQ(sign_in("b", "Bob").name, "Bob");
  EXPECT_THAT(identities_of("Bob"), IsEmpty());
  store().sign_in({.identity = "c", .name = "Cy", .address = "192.0.2.2"}).get();
  EXPECT_THAT(identities_of("Cy"), ElementsAre("c"));
  now += 3600;
  sign_in("b", "Bob");
  EXPECT_THAT(identities_of("Bob"), ElementsAre("b"));
}

TEST_F(Profiles, AtTheLimitOnlyOneThatIsUnusedAndHoldsNothingMakesWay) {
  options.max_profiles = 2;
  save(sprint_of("Ann", 3000));
  save(match_of(modes::marathon, {{"Bob", 1, 5}}));
  EXPECT_EQ(sign_in("key-Cy", "Bob").name, "Bob#01");
  EXPECT_THAT(ask("profile {}", "key-Cy").failure(), HasSubstr("no profile"));
  now += 31 * day_s;
  sign_in("key-Cy", "Cy");
  sign_in("key-Di", "Di");
  EXPECT_THAT(identities_of("Ann"), ElementsAre("key-Ann"));
  EXPECT_THAT(identities_of("Bob"), IsEmpty());
  EXPECT_THAT(identities_of("Cy"), ElementsAre("key-Cy"));
  EXPECT_THAT(identities_of("Di"), IsEmpty());
}

TEST_F(Profiles, ShowHistoryAndBests) {
  const pb::Receipt sprint = save(match_of(modes::sprint, {{"guest", 1, 2000}, {"Ann", 2, 3000}}));
  const pb::Receipt duel = save(duel_of("Bob", "Ann"));
  const pb::Answer::Profile profile = ask("profile {}", "key-Ann").profile();
  EXPECT_EQ(profile.name(), "Ann");
  EXPECT_EQ(profile.matches_played(), 2U);
  EXPECT_EQ(profile.rating().losses(), 1U);
  ASSERT_EQ(profile.history_size(), 2);
  EXPECT_EQ(profile.history(0).match().id(), duel.replay_id());
  EXPECT_THAT(profile.history(0).match().players(), ElementsAre("Bob", "Ann"));
  EXPECT_EQ(profile.history(0).place(), 2U);
  EXPECT_EQ(profile.history(0).rating_change(), duel.rating_changes(1).after() - 1500);
  EXPECT_EQ(profile.history(1).score(), 3000);
  EXPECT_FALSE(profile.history(1).has_rating_change());
  ASSERT_EQ(profile.bests_size(), 1);
  EXPECT_EQ(profile.bests(0).board().mode(), "sprint");
  EXPECT_EQ(profile.bests(0).record().replay_id(), sprint.replay_id());
  EXPECT_EQ(profile.bests(0).record().seat(), 1U);

  const pb::Answer older = ask("profile { before_id: " + std::to_string(duel.replay_id()) + " }", "key-Ann");
  ASSERT_EQ(older.profile().history_size(), 1);
  EXPECT_EQ(older.profile().history(0).match().id(), sprint.replay_id());
}

TEST(Glicko, ReproducesThePapersExample) {
  const std::vector<Outcome> games = {{{1400, 30}, 1}, {{1550, 100}, 0}, {{1700, 300}, 0}};
  const Skill after = after_games({1500, 200, 0.06}, games, 0.5);
  EXPECT_NEAR(after.rating, 1464.06, 0.02);
  EXPECT_NEAR(after.deviation, 151.52, 0.02);
  EXPECT_NEAR(after.volatility, 0.05999, 0.00001);
}

TEST(Glicko, StaysFiniteThroughLongStreaksAndTheirUpsets) {
  Skill first;
  Skill second;
  for (int game = 0; game < 20'000; ++game) {
    const double score = game / 500 % 2;
    const Outcome for_first{second, score};
    const Outcome for_second{first, 1 - score};
    first = after_games(first, {&for_first, 1});
    second = after_games(second, {&for_second, 1});
    ASSERT_LT(std::abs(first.rating), 100'000) << game;
    ASSERT_NEAR(first.rating + second.rating, 3000, 0.1) << game;
  }
}

TEST_F(Ratings, MoveInARankedDuelAndSurviveARestart) {
  const pb::Receipt receipt = save(duel_of("Ann", "Bob"));
  ASSERT_EQ(receipt.rating_changes_size(), 2);
  EXPECT_EQ(receipt.rating_changes(0).before(), 1500);
  EXPECT_EQ(receipt.rating_changes(0).after(), 1662);
  EXPECT_EQ(receipt.rating_changes(1).seat(), 1U);
  EXPECT_EQ(receipt.rating_changes(1).after(), 1338);
  close();
  EXPECT_EQ(store().rating_of("key-Bob").get(), 1338);

  rooms::PlayedMatch draw = duel_of("Cy", "Di");
  draw.series.entrants[1].place = 1;
  save(draw);
  const pb::Answer::Ratings page = ask("ratings { skip: 1 }", "key-Bob").ratings();
  ASSERT_EQ(page.rows_size(), 3);
  EXPECT_EQ(page.rows(0).rank(), 2U);
  EXPECT_EQ(page.rows(0).rating(), 1500);
  EXPECT_EQ(page.rows(0).draws(), 1U);
  EXPECT_EQ(page.rows(2).name(), "Bob");
  EXPECT_EQ(page.own().rank(), 4U);
}

TEST_F(Ratings, IgnoreCasualStoppedAndLopsidedDuels) {
  rooms::PlayedMatch casual = duel_of("Ann", "Bob");
  casual.series.rated = false;
  rooms::PlayedMatch stopped = duel_of("Ann", "Bob");
  stopped.finished = stopped.series.finished = false;
  for (const rooms::PlayedMatch& match : {casual, stopped, duel_of("Ann", "guest"), duel_of("Ann", "Ann")}) {
    EXPECT_EQ(save(match).rating_changes_size(), 0);
  }
  EXPECT_EQ(ask("ratings {}").ratings().rows_size(), 0);
}

TEST_F(Ratings, DoNotMoveUnlessBothPlayed) {
  rooms::PlayedMatch match = duel_of("Ann", "Bob");
  match.series.entrants[1].played = false;
  for (const pb::Receipt& receipt : {save(match), store().store_forfeit(match.series).get()}) {
    EXPECT_EQ(receipt.rating_changes_size(), 0);
    EXPECT_EQ(receipt.note(), "The duel was not rated, because Bob never pressed a key.");
  }
}

TEST_F(Ratings, OfSettledPlayersRankBeforeAHigherProvisionalOne) {
  for (int round = 0; round < 10; ++round) {
    save(duel_of("Bob", "Ann"));
    save(duel_of("Ann", "Bob"));
  }
  save(duel_of("Cy", "Di"));
  const pb::Answer::Ratings page = ask("ratings {}", "key-Cy").ratings();
  ASSERT_EQ(page.rows_size(), 4);
  EXPECT_FALSE(page.rows(1).provisional());
  EXPECT_EQ(page.rows(2).name(), "Cy");
  EXPECT_TRUE(page.rows(2).provisional());
  EXPECT_GT(page.rows(2).rating(), page.rows(0).rating());
  EXPECT_EQ(page.own().rank(), 3U);
}

TEST_F(Ratings, AreReadAfterEarlierSaves) {
  store();
  Database other(database_file());
  other.run("BEGIN IMMEDIATE");
  store().store(duel_of("Ann", "Bob"));
  std::future<int> rating = store().rating_of("key-Ann");
  ask("board_list {}");
  other.run("COMMIT");
  EXPECT_EQ(rating.get(), 1662);
  EXPECT_EQ(store().rating_of("nobody").get(), 1500);
}

TEST_F(Ratings, GrowLessCertainWithIdleTime) {
  for (int round = 0; round < 20; ++round) {
    save(duel_of("Ann", "Bob"));
    save(duel_of("Bob", "Ann"));
  }
  const pb::Receipt::RatingChange while_active = save(duel_of("Ann", "Bob")).rating_changes(0);
  EXPECT_LT(ask("ratings {}", "key-Ann").ratings().own().deviation(), 80U);
  now += 365 * day_s;
  EXPECT_GT(ask("ratings {}", "key-Ann").ratings().own().deviation(), 200U);
  const pb::Receipt::RatingChange after_a_year = save(duel_of("Ann", "Bob")).rating_changes(0);
  EXPECT_GT(after_a_year.after() - after_a_year.before(), 3 * (while_active.after() - while_active.before()));
}

TEST_F(Sanctions, ABanFollowsTheIdentityAcrossNamesAndRestartsAndSparesItsAddress) {
  sign_in("a", "Ann");
  store().impose({.subject = "a"}, "Spam\nin chat", std::nullopt);
  close();
  EXPECT_EQ(sign_in("a", "Other").refusal, "You are banned from this server: Spamin chat");
  EXPECT_EQ(sign_in("b", "Bob").refusal, "");
  ASSERT_EQ(store().sanctions().size(), 1U);
  EXPECT_EQ(store().sanctions()[0].name, "Ann");

  EXPECT_TRUE(store().lift({.subject = "a"}));
  EXPECT_FALSE(store().lift({.subject = "a"}));
  close();
  EXPECT_EQ(sign_in("a", "Ann").refusal, "");
}

TEST_F(Sanctions, ABanByAddressReachesGuestsAndRunsOut) {
  const Sanction ban = store().impose({.by = By::address, .subject = "192.0.2.1"}, "", 1h).sanction;
  EXPECT_EQ(sign_in("", "Ann").refusal, refusal_for(ban));
  EXPECT_EQ(sign_in("", "Ann").refusal, "You are banned from this server until 2027-01-15 09:00 UTC.");
  now += 3600;
  EXPECT_EQ(sign_in("", "Ann").refusal, "");
  EXPECT_THAT(store().sanctions(), IsEmpty());
}

TEST_F(Sanctions, ABanOnNewcomersSparesThoseWithAProfile) {
  sign_in("a", "Ann");
  store().impose({.by = By::newcomers, .subject = "192.0.2.1"}, "", std::nullopt);
  close();
  EXPECT_EQ(sign_in("a", "Ann").refusal, "");
  EXPECT_NE(sign_in("", "Guest").refusal, "");
  EXPECT_NE(sign_in("b", "Bob").refusal, "");
  EXPECT_EQ(store().profile_count(), 1);
  EXPECT_EQ(store().sign_in({.identity = "b", .name = "Bob", .address = "192.0.2.2"}).get().refusal, "");
}

TEST_F(Sanctions, ABanHidesRecordsAndRatingsWhileItLasts) {
  save(sprint_of("Pest", 1000));
  save(duel_of("Pest", "Ann"));
  store().impose({.subject = "key-Pest"}, "", 1h);
  store().impose({.penalty = Penalty::mute, .subject = "key-Ann"}, "", 1h);
  EXPECT_EQ(save(sprint_of("Ann", 3000)).new_bests(0).rank(), 1U);
  EXPECT_THAT(lines_of(leaderboard("sprint")), ElementsAre("1 Ann 3000"));
  EXPECT_EQ(leaderboard("sprint", "key-Ann").own().rank(), 1U);
  EXPECT_EQ(ask("ratings {}").ratings().rows_size(), 1);
  EXPECT_EQ(ask("ratings {}", "key-Ann").ratings().own().rank(), 1U);
  now += 3600;
  EXPECT_THAT(lines_of(leaderboard("sprint")), ElementsAre("1 Pest 1000", "2 Ann 3000"));
  store().impose({.subject = "key-Pest"}, "", std::nullopt);
  store().lift({.subject = "key-Pest"});
  EXPECT_EQ(ask("ratings {}", "key-Ann").ratings().own().rank(), 2U);
}

TEST_F(Sanctions, AMuteLetsThePlayerIn) {
  store().impose({.penalty = Penalty::mute, .subject = "a"}, "", std::nullopt);
  close();
  const rooms::SignInResult result = sign_in("a", "Ann");
  EXPECT_EQ(result.name, "Ann");
  EXPECT_TRUE(result.muted);
  EXPECT_FALSE(sign_in("b", "Bob").muted);
}

TEST_F(Sanctions, NeedASubjectAndAPossibleDuration) {
  EXPECT_THROW(store().impose({}, "", std::nullopt), std::runtime_error);
  EXPECT_THROW(store().impose({.subject = "a"}, "", -1s), std::runtime_error);
  EXPECT_THROW(store().impose({.subject = "a"}, "", std::chrono::seconds::max()), std::runtime_error);
}

}  // namespace
}  // namespace stackrun::store
