// A failing database, stopping, schema versions and backups.
#include <thread>

#include "server/store/schema.hpp"
#include "server/store/worker.hpp"
#include "tests/unit/store/trouble.hpp"

namespace stackrun::store {
namespace {

using Schema = StoreTest;
using Backup = StoreTest;

TEST_F(Trouble, AFullDiskIsReportedOnceAndNothingIsCalledSaved) {
  save(sprint_of("Ann", 3000));
  std::vector<pb::Receipt> receipts(20);
  rooms::SignInResult newcomer;
  {
    const FileSizeLimit limit(0);
    for (pb::Receipt& receipt : receipts) receipt = store().store(sprint_of("Ann", 2000)).get();
    newcomer = sign_in("b", "Ann");
  }
  for (const pb::Receipt& receipt : receipts) {
    EXPECT_THAT(receipt.failure(), HasSubstr("the disk is full"));
    EXPECT_EQ(receipt.new_bests_size(), 0);
  }
  EXPECT_EQ(store().failed_saves(), 20);
  EXPECT_EQ(newcomer.name, "Ann#01");
  EXPECT_THAT(log.str(), HasSubstr("the disk is full"));
  EXPECT_EQ(std::ranges::count(log.str(), '\n'), 1);
  EXPECT_THAT(lines_of(leaderboard("sprint")), ElementsAre("1 Ann 3000"));
  EXPECT_EQ(save(sprint_of("Ann", 2500)).new_bests_size(), 1);
}

TEST_F(Trouble, AMatchThatCannotBeWrittenDoesNotTakeOthersWithIt) {
  store();
  Database other(database_file());
  other.run("BEGIN IMMEDIATE");
  rooms::PlayedMatch broken = duel_of("Cy", "Di");
  broken.standings.clear();
  auto before = store().store(duel_of("Ann", "Bob"));
  auto failed = store().store(broken);
  auto after = store().store(duel_of("Ann", "Bob"));
  other.run("COMMIT");
  EXPECT_THAT(failed.get().failure(), HasSubstr("not saved"));
  EXPECT_EQ(before.get().rating_changes(0).before(), 1500);
  EXPECT_EQ(after.get().rating_changes(0).before(), 1662);
}

TEST_F(Trouble, UnderALockPlayersGetInAtOnceWhileResultsWaitAndThenFail) {
  sign_in("a", "Ann");
  store().impose({.subject = "pest"}, "", std::nullopt);
  Database other(database_file());
  other.run("BEGIN IMMEDIATE");
  auto receipt = store().store(sprint_of("Bob", 3000));
  EXPECT_EQ(sign_in("a", "Ann").name, "Ann");
  EXPECT_EQ(sign_in("b", "ann").name, "ann#01");
  EXPECT_EQ(sign_in("key-Bob", "Bob").name, "Bob");
  EXPECT_NE(sign_in("pest", "Pest").refusal, "");
  EXPECT_TRUE(ask("board_list {}").has_board_list());
  EXPECT_EQ(receipt.wait_for(0s), std::future_status::timeout);

  throws([&] { store().lift({.subject = "pest"}); }, "the database is locked");
  EXPECT_EQ(receipt.get().failure(), "The match was not saved: the database is locked.");
  EXPECT_NE(sign_in("pest", "Pest").refusal, "");
  other.run("COMMIT");
  save(sprint_of("Bob", 3500));
  EXPECT_THAT(lines_of(leaderboard("sprint")), ElementsAre("1 Bob 3500"));
}

TEST_F(Trouble, WhenNothingCanBeReadEveryNameIsNumberedAndBansHold) {
  sign_in("a", "Ann");
  store().impose({.subject = "pest"}, "", std::nullopt);
  Database(database_file()).run("ALTER TABLE profiles RENAME TO lost");
  EXPECT_EQ(sign_in("b", "Ann").name, "Ann#01");
  EXPECT_NE(sign_in("pest", "Pest").refusal, "");
  EXPECT_THAT(ask("ratings {}").failure(), HasSubstr("cannot look that up"));
}

TEST_F(Trouble, AFullLaneRefusesAtOnceAndLeavesTheOthersOpen) {
  Database database(":memory:");
  std::promise<void> release;
  std::atomic<int> refused = 0;
  const Job job{
      .run = [handshaker = release.get_future().share()](Database& /*unused*/) { handshaker.wait(); },
      .finish = [&](const std::string& failure) { refused += failure.empty() ? 0 : 1; }};
  Worker worker(database);
  for (int count = 0; count < 3000; ++count) worker.post(Priority::read, job);
  const int refused_questions = refused;
  EXPECT_GT(refused_questions, 900);
  worker.post(Priority::write, job);
  EXPECT_EQ(refused, refused_questions);
  worker.post(Priority::write, {.run = job.run, .finish = job.finish, .bytes = 1'000'000'000});
  EXPECT_EQ(refused, refused_questions + 1);
  release.set_value();
}

TEST_F(Trouble, ClosingSavesWhatIsQueued) {
  std::vector<std::future<pb::Receipt>> receipts(750);
  for (auto& receipt : receipts) receipt = store().store(duel_of("Ann", "Bob"));
  close();
  for (auto& receipt : receipts) ASSERT_EQ(receipt.get().failure(), "");
  EXPECT_EQ(ask("profile {}", "key-Ann").profile().matches_played(), 750U);
}

TEST_F(Trouble, ABanHoldsOnAFullDiskAndIsWrittenWithTheNextSave) {
  store();
  {
    const FileSizeLimit limit(0);
    EXPECT_THAT(store().impose({.subject = "pest"}, "", std::nullopt).failure, HasSubstr("disk is full"));
    EXPECT_NE(sign_in("pest", "Pest").refusal, "");
  }
  save(sprint_of("Ann", 3000));
  store().rating_of("key-Ann").get();
  EXPECT_EQ(Database(database_file()).number("SELECT count(*) FROM sanctions"), 1);
}

TEST_F(Trouble, ABanThatWasLiftedBeforeItWasWrittenStaysLiftedAndAnotherIsWrittenAtTheStop) {
  store();
  for (const char* subject : {"pardoned", "pest"}) {
    {
      const FileSizeLimit limit(0);
      store().impose({.subject = subject}, "", std::nullopt);
    }
    store().lift({.subject = "pardoned"});
  }
  close();
  ASSERT_EQ(store().sanctions().size(), 1U);
  EXPECT_EQ(store().sanctions()[0].target.subject, "pest");
}

TEST_F(Trouble, AStoreOpensOnAFullDiskAfterACleanStop) {
  save(sprint_of("Ann", 3000));
  close();
  {
    const FileSizeLimit limit(1024);
    EXPECT_THAT(lines_of(leaderboard("sprint")), ElementsAre("1 Ann 3000"));
  }
  EXPECT_EQ(save(sprint_of("Ann", 2500)).new_bests_size(), 1);
}

TEST_F(Trouble, AFirstStartThatFailsLeavesNoDatabase) {
  {
    const FileSizeLimit limit(8192);
    throws([&] { store(); }, "Cannot open");
  }
  EXPECT_TRUE(fs::is_empty(data_dir));
  EXPECT_EQ(sign_in("a", "Ann").name, "Ann");
}

TEST_F(Trouble, AMigrationIsLoggedOnceAndANewDatabaseIsNot) {
  store();
  close();
  EXPECT_EQ(log.str(), "");
  fs::remove(database_file());
  {
    Database database(database_file(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
    prepare(database, migrations().first(1));
  }
  for (int start = 0; start < 2; ++start) {
    store();
    close();
  }
  EXPECT_THAT(log.str(), HasSubstr("older releases can no longer open it"));
  EXPECT_EQ(std::ranges::count(log.str(), '\n'), 1);
}

TEST_F(Schema, AStoreInMemoryTouchesNoFileAndOutlivesNothing) {
  options.in_memory = true;
  EXPECT_EQ(fetch(save(sprint_of("Ann", 3000)).replay_id()).size(), 100U);
  EXPECT_EQ(store().erase("key-Ann"), 0);
  EXPECT_EQ(sign_in("b", "Ann").name, "Ann");
  close();
  EXPECT_EQ(store().profile_count(), 0);
  EXPECT_FALSE(fs::exists(root));
}

TEST_F(Schema, VersionOneStillOpens) {
  fs::create_directories(data_dir);
  Database(database_file(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
      .connection()
      .exec(contents_of(STACKRUN_SOURCE_DIR "/tests/unit/store/version_1.sql"));
  EXPECT_EQ(store().rating_of("key-Ann").get(), 1662);
  EXPECT_EQ(sign_in("key-Cy", "BOB").name, "BOB#3");
  EXPECT_THAT(sign_in("key-Pest", "Pest").refusal, HasSubstr("Spam"));
  const pb::Answer::Leaderboard sprint = ask("leaderboard { board_id: 1 }").leaderboard();
  ASSERT_THAT(lines_of(sprint), ElementsAre("1 Ann 3000"));
  EXPECT_EQ(fetch(sprint.rows(0).replay_id()), "rrrr");
  EXPECT_EQ(save(duel_of("Bob", "Ann")).rating_changes(0).before(), 1338);
}

TEST_F(Schema, MigrationsRunOnceAndAllOrNone) {
  sign_in("a", "Ann");
  close();
  Database database(database_file());
  std::vector<const char*> steps(migrations().begin(), migrations().end());
  steps.push_back("ALTER TABLE profiles ADD COLUMN motto TEXT DEFAULT 'hello'");
  steps.push_back("NOT SQL");
  EXPECT_THROW(prepare(database, steps), SQLite::Exception);
  EXPECT_EQ(database.number("PRAGMA user_version"), std::ssize(migrations()));

  steps.pop_back();
  prepare(database, steps);
  prepare(database, steps);
  EXPECT_EQ(database.number("PRAGMA user_version"), std::ssize(steps));
  EXPECT_EQ(database.number("SELECT count(*) FROM profiles WHERE name = 'Ann' AND motto = 'hello'"), 1);
}

TEST_F(Schema, ANewerForeignOrDamagedFileIsRefusedByNameAndUntouched) {
  const auto expect_refusal = [&](const std::string& cause) {
    const std::string before = contents_of(database_file());
    throws([&] { store(); }, database_file().string() + ": " + cause);
    EXPECT_EQ(contents_of(database_file()), before);
  };
  store();
  close();
  Database(database_file()).run("PRAGMA user_version = 99");
  expect_refusal("it has schema version 99");
  Database(database_file()).run("PRAGMA application_id = 7");
  expect_refusal("it is another program's database");
  std::ofstream(database_file()) << std::string(5000, 'x');
  expect_refusal("file is not a database");
}

TEST_F(Backup, TakenWhileMatchesAreSavedRestoresIntoAnEmptyFolder) {
  const std::uint64_t record = save(sprint_of("Ann", 3000, 70'000)).replay_id();
  store().impose({.subject = "pest"}, "", std::nullopt);
  fs::create_directory(data_dir / "levels");
  std::ofstream(data_dir / "levels" / "hill.tmx") << "map";
  std::ofstream(data_dir / "key.pem") << "secret";
  const fs::perms private_file = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(data_dir / "key.pem", private_file);

  save(duel_of("Ann", "Bob"));
  std::atomic<bool> done = false;
  std::thread load([&] {
    while (!done) save(duel_of("Ann", "Bob"));
  });
  EXPECT_NO_THROW(backup(data_dir, root / "backup"));
  done = true;
  load.join();
  close();
  fs::remove_all(data_dir);
  fs::create_directory(data_dir);
  fs::copy(root / "backup", data_dir, fs::copy_options::recursive);

  EXPECT_EQ(contents_of(data_dir / "levels" / "hill.tmx"), "map");
  EXPECT_EQ(contents_of(data_dir / "key.pem"), "secret");
  EXPECT_EQ(fs::status(data_dir / "key.pem").permissions(), private_file);
  EXPECT_EQ(fetch(record).size(), 70'000U);
  EXPECT_NE(sign_in("pest", "Pest").refusal, "");
  const pb::Answer::Profile bob = ask("profile {}", "key-Bob").profile();
  EXPECT_GE(bob.matches_played(), 1U);
  EXPECT_EQ(bob.matches_played(), bob.rating().losses());
  save(duel_of("Ann", "Bob"));
}

TEST_F(Backup, InsideTheDataFolderLeavesOutItselfAndEarlierOnes) {
  store();
  backup(data_dir, data_dir / "backups" / "monday");
  backup(data_dir, data_dir / "backups" / "tuesday");
  EXPECT_TRUE(fs::exists(data_dir / "backups" / "tuesday" / database_file_name));
  EXPECT_TRUE(fs::is_empty(data_dir / "backups" / "tuesday" / "backups"));
}

TEST_F(Backup, ThatFailsOverwritesNothingAndLeavesNothing) {
  throws([&] { backup(data_dir, root / "backup"); }, "it holds no stackrun.db");
  store();
  close();
  throws([&] { backup(data_dir, data_dir); }, "new or empty folder");
  std::ofstream(data_dir / "key.pem") << "secret";
  std::ofstream(database_file()) << std::string(5000, 'x');
  throws([&] { backup(data_dir, root / "backup"); }, "not a database");
  EXPECT_FALSE(fs::exists(root / "backup"));
}

}  // namespace
}  // namespace stackrun::store
