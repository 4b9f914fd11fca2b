// Matches that are stored in parts while they run.
#include "server/store/unsaved_parts.hpp"
#include "tests/unit/store/trouble.hpp"

namespace stackrun::store {
namespace {

class RunningMatch : public Trouble {
 protected:
  /// The match as it now stands, with this much more recorded.
  rooms::PlayedMatch with_part(const std::string& bytes, bool running = true) {
    match.running = running;
    match.replay = {.offset = recorded.size(), .bytes = bytes};
    recorded += bytes;
    return match;
  }

  void fail_to_save(const rooms::PlayedMatch& part) {
    const FileSizeLimit limit(0);
    EXPECT_NE(store().store(part).get().failure(), "");
  }

  pb::Answer::Profile::Match latest_of(const std::string& name) {
    return ask("profile {}", "key-" + name).profile().history(0);
  }

  rooms::PlayedMatch match = [] {
    rooms::PlayedMatch unfinished = match_of(modes::sprint, {{"Ann", 0}, {"Bob", 0}});
    unfinished.finished = unfinished.series.finished = false;
    unfinished.ticks = 60;
    return unfinished;
  }();
  std::string recorded;
};

TEST_F(RunningMatch, IsOneMatchWhoseLastReceiptTellsAllItsBests) {
  save(sprint_of("Ann", 5000));
  const std::uint64_t id = save(with_part("a")).replay_id();
  match.standings[0].score = 4000;
  save(with_part(std::string(70'000, 'b')));
  EXPECT_THAT(lines_of(leaderboard("sprint")), ElementsAre("1 Ann 4000"));
  EXPECT_EQ(fetch(id), recorded);
  EXPECT_TRUE(latest_of("Ann").match().running());
  match.standings = {{1, 3000}, {2, 3500}};
  save(with_part("c"));
  match.finished = true;
  const pb::Receipt last = save(with_part("d", false));

  EXPECT_EQ(last.replay_id(), id);
  EXPECT_EQ(fetch(id), recorded);
  ASSERT_EQ(last.new_bests_size(), 2);
  EXPECT_EQ(last.new_bests(0).score(), 3000);
  EXPECT_EQ(last.new_bests(0).previous(), 5000);
  EXPECT_FALSE(last.new_bests(1).has_previous());
  EXPECT_EQ(last.new_bests(1).rank(), 2U);
  EXPECT_EQ(store().profile_of("key-Bob")->matches_played(), 1U);
  EXPECT_EQ(latest_of("Bob").place(), 2U);
  EXPECT_FALSE(latest_of("Bob").match().running());
}

TEST_F(RunningMatch, KeepsTheResultOfAPlayerWhoseSeatIsTakenOver) {
  match.standings[0].score = 4000;
  const std::uint64_t id = save(with_part("a")).replay_id();
  const std::uint64_t series_id = match.series.id;
  match = match_of(modes::sprint, {{"Cy", 2, 4500}, {"Bob", 3}, {"Di", 1, 3000}, {"Ann", 3}});
  match.series.id = series_id;
  save(with_part("b", false));
  const pb::Answer::Leaderboard board = leaderboard("sprint");
  ASSERT_THAT(lines_of(board), ElementsAre("1 Di 3000", "2 Ann 4000", "3 Cy 4500"));
  EXPECT_EQ(board.rows(0).seat(), 2U);
  EXPECT_EQ(board.rows(1).seat(), 0U);
  EXPECT_EQ(board.rows(1).replay_id(), id);
  EXPECT_EQ(latest_of("Ann").score(), 4000);
  EXPECT_EQ(latest_of("Bob").place(), 0U) << "A run with no time has no place.";
}

TEST_F(RunningMatch, IsCompletedEvenIfItIsStoppedAtOnce) {
  const std::uint64_t id = save(with_part("a")).replay_id();
  save(with_part("b", false));
  EXPECT_EQ(fetch(id), "ab");
}

TEST_F(RunningMatch, MakesUpForPartsThatCouldNotBeSaved) {
  store();
  fail_to_save(with_part("a"));
  save(with_part("b"));
  match.standings[0].score = 4000;
  fail_to_save(with_part("c"));
  fail_to_save(with_part("d"));
  const pb::Receipt last = save(with_part("e", false));
  EXPECT_EQ(fetch(last.replay_id()), "abcde");
  EXPECT_EQ(last.new_bests_size(), 1);
  EXPECT_EQ(store().failed_saves(), 3);
}

TEST_F(RunningMatch, ThatLostAPartHasNoHoleAndSetsNoMoreRecords) {
  match.standings[0].score = 4000;
  save(with_part("a"));
  with_part("lost");
  match.standings[1].score = 3000;
  const pb::Receipt last = save(with_part("c", false));
  EXPECT_EQ(fetch(last.replay_id()), "a");
  EXPECT_THAT(last.note(), HasSubstr("set no record"));
  EXPECT_THAT(lines_of(leaderboard("sprint")), ElementsAre("1 Ann 4000"));
}

TEST(UnsavedReplayParts, AreForgottenOnceSavedAndPastTheirBound) {
  UnsavedParts parts(2500);
  const std::string bytes(1000, 'r');
  parts.add({1, 0}, {.bytes = bytes});
  EXPECT_EQ(parts.add({1, 0}, {.offset = 1000, .bytes = bytes}).size(), 2U);
  parts.drop({1, 0}, 0);
  EXPECT_EQ(parts.add({1, 0}, {.offset = 2000, .bytes = bytes}).size(), 2U);
  parts.add({2, 0}, {.bytes = bytes});
  EXPECT_EQ(parts.add({1, 0}, {.offset = 3000, .bytes = bytes}).size(), 1U);
}

TEST_F(RunningMatch, WhoseEndCouldNotBeSavedIsStoppedWithTheNextSave) {
  save(with_part("a"));
  fail_to_save(with_part("b", false));
  save(duel_of("Cy", "Di"));
  store().rating_of("key-Cy").get();
  EXPECT_FALSE(latest_of("Ann").match().running());
}

TEST_F(RunningMatch, IsNeverPrunedAndPushesNothingOut) {
  options.max_matches = 1;
  options.replay_budget_bytes = 100;
  const std::uint64_t earlier = save(duel_of("Cy", "Di")).replay_id();
  const std::uint64_t id = save(with_part(std::string(500, 'a'))).replay_id();
  EXPECT_NE(fetch(earlier), "");
  save(duel_of("Cy", "Di"));
  EXPECT_EQ(fetch(id), recorded);
}

TEST_F(RunningMatch, IsStoppedByTheNextOpeningUnlessAnotherServerHasTheDatabase) {
  match.standings[0].score = 4000;
  const std::uint64_t id = save(with_part("a")).replay_id();
  EXPECT_TRUE(Store(data_dir).profile_of("key-Ann")->history(0).match().running());
  close();
  EXPECT_FALSE(latest_of("Ann").match().running());
  EXPECT_FALSE(latest_of("Ann").match().finished());
  EXPECT_EQ(leaderboard("sprint").rows(0).replay_id(), id);
}

TEST_F(RunningMatch, MovesRatingsOnce) {
  match = duel_of("Ann", "Bob");
  EXPECT_EQ(save(with_part("a")).rating_changes_size(), 0);
  EXPECT_EQ(save(with_part("b", false)).rating_changes_size(), 2);
  EXPECT_EQ(store().store_forfeit(match.series).get().rating_changes_size(), 0);
  EXPECT_EQ(store().rating_of("key-Ann").get(), 1662);
}

TEST_F(RunningMatch, DoesNotBringBackAnErasedProfileOrARemovedName) {
  match.series.id = store().new_series_id();
  save(with_part("a"));
  store().erase("key-Ann");
  store().remove_name("key-Bob");
  save(with_part("b", false));
  EXPECT_EQ(store().profile_of("key-Ann"), std::nullopt);
  EXPECT_THAT(latest_of("Bob").match().players(), ElementsAre("(erased)", "Player#2"));

  rooms::PlayedMatch later = sprint_of("Ann", 3000);
  later.series.id = store().new_series_id();
  EXPECT_EQ(save(later).new_bests_size(), 1);
}

TEST_F(RunningMatch, DoesNotBringBackARemovedRecordButTakesALaterRun) {
  match.standings[0].score = 4000;
  save(with_part("a"));
  ASSERT_EQ(store().remove_records("key-Ann", std::nullopt), 1);
  match.standings[1].score = 4500;
  save(with_part("b"));
  EXPECT_THAT(lines_of(leaderboard("sprint")), ElementsAre("1 Bob 4500"));

  match.standings[0].score = 3900;
  save(with_part("c", false));
  EXPECT_THAT(lines_of(leaderboard("sprint")), ElementsAre("1 Ann 3900", "2 Bob 4500"));
}

TEST_F(RunningMatch, AndQueriesAreChargedToTheirPayer) {
  // Seen from the start of the clock, any charge is a debt that reaches until now.
  const auto is_charged = [&](const auto& request) {
    const auto payer = std::make_shared<rooms::Share>("192.0.2.1", rooms::ShareLimits{});
    request(payer);
    return payer->cpu(net::Time{}) != rooms::Usage::low;
  };
  EXPECT_FALSE(is_charged([](const rooms::SharePtr& /*payer*/) {}));
  EXPECT_TRUE(is_charged([&](const rooms::SharePtr& payer) {
    match.payer = payer;
    save(with_part("a"));
  }));
  EXPECT_TRUE(is_charged([&](const rooms::SharePtr& payer) { store().answer({}, "", payer).get(); }));
}

}  // namespace
}  // namespace stackrun::store
