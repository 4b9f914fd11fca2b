// Replays, leaderboards and pruning.
#include "tests/unit/store/fixture.hpp"

namespace stackrun::store {
namespace {

using Replays = StoreTest;
using Leaderboards = StoreTest;
using Pruning = StoreTest;

rooms::PlayedMatch race_on(const platformer::Level& level, const std::string& name, int ticks) {
  rooms::PlayedMatch match = match_of(modes::race, {{name, 1, ticks}});
  match.setup.level = std::make_shared<const platformer::Level>(level);
  return match;
}

TEST_F(Replays, ComeBackByteForByteInParts) {
  rooms::PlayedMatch match = duel_of("Ann", "Bob", 100'000);
  for (std::size_t i = 0; i < match.replay.bytes.size(); ++i)
    match.replay.bytes[i] = static_cast<char>(i % 251);
  const std::string id = std::to_string(save(match).replay_id());
  close();
  EXPECT_EQ(fetch(std::stoull(id)), match.replay.bytes);
  EXPECT_EQ(ask("replay_part { id: " + id + " offset: 99990 }").replay_part().data(),
            match.replay.bytes.substr(99'990));
  EXPECT_THAT(ask("replay_part { id: " + id + " offset: 100000 }").failure(), HasSubstr("not that long"));
}

TEST_F(Replays, ShareOneCopyOfALevelWhichIsOutsideTheBudgetAndGoesWithTheLastOfThem) {
  options.replay_budget_bytes = 250;
  std::string bytes(70'000, ' ');
  for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<char>(i % 251);
  const auto level = std::make_shared<wire::EncodedLevel>(
      wire::EncodedLevel{.bytes = std::make_shared<std::string>(bytes), .hash = ~std::uint64_t{7}});
  const auto level_bytes = [&] {
    return Database(database_file()).number("SELECT sum(length(data)) FROM level_parts");
  };
  std::vector<std::uint64_t> ids(2);
  for (std::uint64_t& id : ids) {
    rooms::PlayedMatch match = duel_of("Ann", "Bob");
    match.replay = {.bytes = "head" + std::string(96, 't'), .level = level, .level_offset = 4};
    id = save(match).replay_id();
  }
  const std::string file = "head" + bytes + std::string(96, 't');
  EXPECT_EQ(fetch(ids[0]), file);
  EXPECT_EQ(ask("replay_part { id: " + std::to_string(ids[0]) + " offset: 69000 }").replay_part().data(),
            file.substr(69'000));
  EXPECT_EQ(level_bytes(), 70'000);
  save(duel_of("Ann", "Bob"));
  EXPECT_EQ(fetch(ids[0]), "");
  EXPECT_EQ(fetch(ids[1]), file);
  save(duel_of("Ann", "Bob"));
  EXPECT_EQ(level_bytes(), std::nullopt);
}

TEST_F(Replays, AreListedNewestFirstInPages) {
  std::vector<std::future<pb::Receipt>> receipts(60);
  for (auto& receipt : receipts) receipt = store().store(duel_of("Ann", "Bob"));
  std::vector<std::uint64_t> ids;
  for (auto& receipt : receipts) ids.insert(ids.begin(), receipt.get().replay_id());
  EXPECT_EQ(listed_replays(), std::vector(ids.begin(), ids.begin() + 50));
  EXPECT_EQ(listed_replays("replay_list { before_id: " + std::to_string(ids[49]) + " }"),
            std::vector(ids.begin() + 50, ids.end()));
}

TEST_F(Replays, OfAPrivateRoomAreHiddenFromStrangers) {
  rooms::PlayedMatch match = match_of(modes::sprint, {{"Ann", 1, 3000}, {"Bob", 2}});
  match.series.private_history = true;
  const std::uint64_t id = save(match).replay_id();
  const std::uint64_t public_id = save(duel_of("Cy", "Di")).replay_id();
  EXPECT_THAT(listed_replays("replay_list {}", "key-Cy"), ElementsAre(public_id));
  EXPECT_THAT(listed_replays("replay_list { own: true }", "key-Bob"), ElementsAre(id));
  EXPECT_THAT(listed_replays("replay_list { own: true }", ""), IsEmpty());
  EXPECT_EQ(leaderboard("sprint", "key-Cy").rows(0).replay_id(), 0U);
  EXPECT_EQ(leaderboard("sprint", "key-Ann").rows(0).replay_id(), id);
  EXPECT_EQ(fetch(public_id - 1), "");
}

TEST_F(Replays, OfAnInstantRestartAreNotKeptButALongerStoppedMatchIs) {
  rooms::PlayedMatch match = match_of(modes::sprint, {{"Ann", 0}});
  match.finished = false;
  const std::uint64_t id = save(match).replay_id();
  match.ticks = 90;
  EXPECT_THAT(store().store(match).get().failure(), HasSubstr("stopped too soon"));
  EXPECT_THAT(listed_replays(), ElementsAre(id));
}

TEST_F(Replays, QuestionsThatMakeNoSenseAreRefusedByName) {
  EXPECT_THAT(ask("").failure(), HasSubstr("kind of question"));
  EXPECT_THAT(ask("replay_part { id: 18446744073709551615 }").failure(), HasSubstr("no such replay"));
  EXPECT_THAT(ask("leaderboard { board_id: 9 }").failure(), HasSubstr("no such leaderboard"));
  EXPECT_THAT(ask("leaderboard { mode: 'chess' }").failure(), HasSubstr("chess"));
  EXPECT_THAT(ask("leaderboard { mode: 'versus' }").failure(), HasSubstr("has no leaderboard"));
  EXPECT_THAT(ask("leaderboard { mode: 'ultra' rules { values { name: 'kicks' value: 9 } } }").failure(),
              HasSubstr("kicks"));
}

TEST_F(Leaderboards, KeepEachPlayersBestAndPutTheEarlierOfEqualsFirst) {
  const pb::Receipt first = save(sprint_of("Ann", 4000));
  ASSERT_EQ(first.new_bests_size(), 1);
  EXPECT_FALSE(first.new_bests(0).has_previous());
  save(sprint_of("Bob", 3000));
  EXPECT_EQ(save(sprint_of("Ann", 4000)).new_bests_size(), 0);
  const pb::Receipt better = save(sprint_of("Ann", 3000));
  ASSERT_EQ(better.new_bests_size(), 1);
  EXPECT_EQ(better.new_bests(0).previous(), 4000);
  EXPECT_EQ(better.new_bests(0).rank(), 2U);
  EXPECT_THAT(lines_of(leaderboard("sprint")), ElementsAre("1 Bob 3000", "2 Ann 3000"));
  EXPECT_EQ(leaderboard("sprint").board().id(), better.board_id());
}

TEST_F(Leaderboards, RankPointsFromTheMostAndLeaveOutBotsAndGuests) {
  rooms::PlayedMatch match =
      match_of(modes::ultra, {{"Ann", 4, 100}, {"Bob", 3, 200}, {"guest", 2, 300}, {"Robot", 1, 400}});
  match.setup.seats[3].bot = true;
  const pb::Receipt receipt = save(match);
  ASSERT_EQ(receipt.new_bests_size(), 2);
  EXPECT_EQ(receipt.new_bests(1).seat(), 0U);
  EXPECT_EQ(receipt.new_bests(1).rank(), 2U);
  EXPECT_THAT(lines_of(leaderboard("ultra")), ElementsAre("1 Bob 200", "2 Ann 100"));
  EXPECT_THAT(lines_of(leaderboard("sprint")), IsEmpty());
}

TEST_F(Leaderboards, TakeNoRunThatIsTooFast) {
  rooms::PlayedMatch match = match_of(modes::sprint, {{"Ann", 1, 3}, {"Bob", 2, 3000}});
  match.seats[0].too_fast = true;
  EXPECT_THAT(save(match).note(), HasSubstr("Ann's run was faster than a person can play"));
  EXPECT_THAT(lines_of(leaderboard("sprint")), ElementsAre("1 Bob 3000"));
}

TEST_F(Leaderboards, GiveTheAskersOwnRowFromBeyondThePage) {
  std::vector<Player> players(70);
  for (int i = 0; i < 70; ++i) players[i] = {"P" + std::to_string(i), i + 1, 1000 + i};
  save(match_of(modes::sprint, players));
  const pb::Answer::Leaderboard top = leaderboard("sprint", "key-P64");
  EXPECT_EQ(top.rows_size(), 50);
  EXPECT_EQ(line_of(top.own()), "65 P64 1064");
  EXPECT_FALSE(leaderboard("sprint", "key-Nobody").has_own());
  EXPECT_THAT(lines_of(ask("leaderboard { mode: 'sprint' skip: 68 }").leaderboard()),
              ElementsAre("69 P68 1068", "70 P69 1069"));
}

TEST_F(Leaderboards, AreApartForRulesThatChangeTheResult) {
  rooms::PlayedMatch other_kicks = sprint_of("Ann", 2000);
  other_kicks.setup.rules.kicks = 1;
  rooms::PlayedMatch unused_rule = sprint_of("Bob", 3000);
  unused_rule.setup.rules.dig_lines = 5;
  save(other_kicks);
  save(unused_rule);
  EXPECT_THAT(lines_of(leaderboard("sprint")), ElementsAre("1 Bob 3000"));
  const pb::Answer answer = ask("leaderboard { mode: 'sprint' rules { values { name: 'kicks' value: 1 } } }");
  EXPECT_THAT(lines_of(answer.leaderboard()), ElementsAre("1 Ann 2000"));
  EXPECT_EQ(answer.leaderboard().board().variant(), "Kicks: SRS+");
}

TEST_F(Leaderboards, OfAnotherRulesVersionAreRetiredButKept) {
  const pb::Receipt old = save(sprint_of("Ann", 2000));
  Database(database_file()).run("UPDATE leaderboards SET rules_version = rules_version - 1");
  EXPECT_EQ(save(sprint_of("Ann", 3000)).new_bests_size(), 1);
  EXPECT_THAT(lines_of(leaderboard("sprint")), ElementsAre("1 Ann 3000"));
  const pb::Answer answer = ask("leaderboard { board_id: " + std::to_string(old.board_id()) + " }");
  EXPECT_TRUE(answer.leaderboard().board().retired());
  EXPECT_THAT(lines_of(answer.leaderboard()), ElementsAre("1 Ann 2000"));
}

TEST_F(Leaderboards, OfARaceFollowTheLevelsContent) {
  const std::string query = "leaderboard { mode: 'race' rules { level: 'hill' } }";
  platformer::Level level{.name = "hill", .width = 2, .height = 1, .tiles = {{}, {}}, .objects = {{}}};
  save(race_on(level, "Ann", 500));

  level.title = "A new title";
  rooms::PlayedMatch stopped_after_a_finish = race_on(level, "Bob", 400);
  stopped_after_a_finish.setup.rules.time_limit_s = 600;
  stopped_after_a_finish.finished = false;
  stopped_after_a_finish.ticks = 450;
  save(stopped_after_a_finish);
  EXPECT_THAT(lines_of(ask(query).leaderboard()), ElementsAre("1 Bob 400", "2 Ann 500"));

  level.tiles[1] = platformer::Tile::solid;
  save(race_on(level, "Ann", 900));
  level.objects[0].box.x = 8;
  save(race_on(level, "Ann", 950));
  EXPECT_THAT(lines_of(ask(query).leaderboard()), ElementsAre("1 Ann 950"));
  std::vector<bool> retired;
  const pb::Answer list = ask("board_list {}");
  for (const pb::Board& listed : list.board_list().boards()) retired.push_back(listed.retired());
  ASSERT_THAT(retired, ElementsAre(false, true, true));
  EXPECT_EQ(list.board_list().boards(0).variant(), "");
  EXPECT_EQ(list.board_list().boards(1).variant(), "Edition 2, rules version 2");
  EXPECT_EQ(list.board_list().boards(2).variant(), "Edition 1, rules version 2");
}

TEST_F(Pruning, TakesTheOldestReplayButNeverARecords) {
  options.replay_budget_bytes = 3000;
  const std::uint64_t record = save(sprint_of("Ann", 3000, 1000)).replay_id();
  std::vector<std::uint64_t> duels(3);
  for (std::uint64_t& id : duels) id = save(duel_of("Ann", "Bob", 1000)).replay_id();
  EXPECT_THAT(listed_replays(), ElementsAre(duels[2], duels[1], record));
  EXPECT_EQ(fetch(duels[0]), "");
  EXPECT_EQ(fetch(record).size(), 1000U);
  const pb::Answer::Profile profile = ask("profile {}", "key-Bob").profile();
  ASSERT_EQ(profile.history_size(), 3);
  EXPECT_FALSE(profile.history(2).has_replay());

  const std::uint64_t better = save(sprint_of("Ann", 2000, 1000)).replay_id();
  EXPECT_THAT(listed_replays(), ElementsAre(better, duels[2], duels[1]));
}

rooms::PlayedMatch paid_by(const std::string& address, rooms::PlayedMatch match) {
  match.payer = std::make_shared<rooms::Share>(address, rooms::ShareLimits{});
  return match;
}

TEST_F(Pruning, AFloodOfShortOrIdleMatchesTakesOnlyATwentiethOfTheHistory) {
  options.max_matches = 40;
  for (int count = 0; count < 40; ++count) save(duel_of("Ann", "Bob"));
  for (int count = 0; count < 60; ++count) {
    rooms::PlayedMatch match = paid_by(std::to_string(count), match_of(modes::marathon, {{"guest"}}));
    match.had_input = count % 2 == 0;
    if (match.had_input) match.ticks = 899;
    save(match);
  }
  EXPECT_EQ(ask("profile {}", "key-Ann").profile().history_size(), 38);
}

TEST_F(Pruning, TakesMatchesAndReplaysFromThePayerWhoHoldsMost) {
  const std::uint64_t first = save(paid_by("192.0.2.1", duel_of("Ann", "Bob"))).replay_id();
  for (const Options& limits : {Options{.replay_budget_bytes = 500}, Options{.max_matches = 5}}) {
    store().set_limits(limits);
    for (int count = 0; count < 10; ++count) save(paid_by("192.0.2.2", duel_of("Cy", "Di")));
    EXPECT_THAT(listed_replays(), testing::AllOf(testing::SizeIs(5), testing::Contains(first)));
  }
  EXPECT_THAT(contents_of(fs::path(database_file()) += "-wal"), testing::Not(HasSubstr("192.0.2.")));
}

TEST_F(Pruning, SparesAReplayUntilItsLastRecordFalls) {
  options.replay_budget_bytes = 0;
  const std::uint64_t shared =
      save(match_of(modes::sprint, {{"Ann", 1, 3000}, {"Bob", 2, 4000}})).replay_id();
  save(sprint_of("Ann", 2000));
  EXPECT_NE(fetch(shared), "");
  save(sprint_of("Bob", 2000));
  EXPECT_EQ(fetch(shared), "");
}

TEST_F(Pruning, BoundsTheHistoryAndTheFile) {
  options.max_matches = 5;
  const std::uint64_t record = save(sprint_of("Ann", 3000)).replay_id();
  for (int match = 0; match < 40; ++match) save(duel_of("Ann", "Bob", 50'000));
  EXPECT_EQ(ask("profile {}", "key-Bob").profile().history_size(), 5);
  EXPECT_EQ(ask("profile {}", "key-Bob").profile().matches_played(), 40U);
  EXPECT_NE(fetch(record), "");
  close();
  EXPECT_LT(fs::file_size(database_file()), 500'000U);
}

TEST_F(Pruning, WhenRecordsFillTheBudgetOnlyTheTopOfABoardPinsMore) {
  options.replay_budget_bytes = 1000;
  std::vector<Player> leaders(51);
  for (int i = 0; i < 51; ++i) leaders[i] = {"P" + std::to_string(i), i + 1, 1000 + i};
  save(sprint_of("Ann", 9000, 100));
  EXPECT_EQ(save(match_of(modes::sprint, leaders, 800)).new_bests_size(), 51);
  EXPECT_EQ(save(sprint_of("Slow", 5000)).new_bests_size(), 0);
  EXPECT_EQ(save(sprint_of("Ann", 8000, 101)).new_bests_size(), 0);
  EXPECT_EQ(save(sprint_of("Ann", 8000, 100)).new_bests_size(), 1);
  EXPECT_EQ(save(sprint_of("Quick", 500)).new_bests_size(), 1);
}

}  // namespace
}  // namespace stackrun::store
