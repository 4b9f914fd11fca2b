// What becomes of a version 1 database's names and leaderboards.
#include "server/store/schema.hpp"
#include "tests/unit/store/fixture.hpp"

namespace stackrun::store {
namespace {

class Migration : public StoreTest {
 protected:
  void write_version_1(const char* rows) {
    fs::create_directories(data_dir);
    Database database(database_file(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
    prepare(database, migrations().first(1));
    database.connection().exec(rows);
  }

  pb::Answer::Leaderboard under(const std::string& mode, int attack, int kicks) {
    return ask("leaderboard { mode: '" + mode +
               "' rules { values { name: 'attack' value: " + std::to_string(attack) +
               " } values { name: 'kicks' value: " + std::to_string(kicks) + " } } }")
        .leaderboard();
  }
};

TEST_F(Migration, ProfilesWhoseNamesFoldAlikeAllKeepThemAndNobodyElseGetsOne) {
  write_version_1(R"(INSERT INTO profiles (identity, name, name_key, first_seen, last_seen) VALUES
      ('a', 'Straße', 'straße', 0, 0), ('b', 'STRASSE', 'strasse', 0, 0), ('c', 'Ａ', 'Ａ', 0, 0), ('d', 'Ａ#4', NULL, 0, 0))");
  EXPECT_EQ(sign_in("b", "STRASSE").name, "STRASSE");
  EXPECT_EQ(sign_in("a", "Straße").name, "Straße");
  EXPECT_THAT(identities_of("strasse"), ElementsAre("a", "b"));
  EXPECT_THAT(identities_of("ａ"), ElementsAre("c"));
  EXPECT_EQ(sign_in("d", "ａ").name, "ａ#4");

  EXPECT_EQ(sign_in("a", "STRASSE").name, "STRASSE#1");
  EXPECT_EQ(sign_in("e", "strasse").name, "strasse#5");
  sign_in("b", "Bob");
  EXPECT_EQ(sign_in("e", "strasse").name, "strasse");
}

TEST_F(Migration, NamesThatCannotBeTakenTodayAreKept) {
  write_version_1(
      "INSERT INTO profiles (identity, name, first_seen, last_seen) VALUES"
      " ('a', 'Admin', 0, 0), ('b', '\u3164', 0, 0), ('c', 'Ann＃7', 0, 0)");
  EXPECT_EQ(sign_in("a", "Admin").name, "Admin");
  EXPECT_EQ(sign_in("b", "\u3164").name, "\u3164");
  EXPECT_EQ(sign_in("c", "Ann＃7").name, "Ann＃7");
}

TEST_F(Migration, OldMatchesCanBePrunedAndAnOldFailedSprintHasNoPlace) {
  write_version_1(R"(
      INSERT INTO profiles (identity, name, first_seen, last_seen) VALUES ('a', 'Ann', 0, 0);
      INSERT INTO matches VALUES (1, 0, 'sprint', '', 1, 5000, 0, '', 1, 1, 0, 0, 10, 0),
                                 (2, 0, 'sprint', '', 1, 60, 0, '', 1, 1, 0, 0, 20, 0);
      INSERT INTO seats VALUES (1, 1, 0, 1, NULL, NULL))");
  options.max_matches = 2;
  const std::uint64_t id = save(duel_of("Bob", "Cy")).replay_id();
  EXPECT_THAT(listed_replays(), ElementsAre(id, 1));
  EXPECT_EQ(ask("profile {}", "a").profile().history(0).place(), 0U);
}

TEST_F(Migration, LeaderboardsOfOneGameBecomeOneAndLoseNoRecord) {
  write_version_1(R"(
      INSERT INTO profiles (identity, name, name_key, first_seen, last_seen) VALUES
        ('a', 'Ann', 'ann', 0, 0), ('b', 'Bob', 'bob', 0, 0);
      INSERT INTO matches VALUES (1, 0, 'sprint', '', 1, 0, 0, '', 1, 1, 0, 0, 10, 0),
                                 (2, 0, 'sprint', '', 1, 0, 0, '', 1, 1, 0, 0, 20, 0);
      INSERT INTO boards VALUES (1, 'sprint', 1, 'attack=1', 0, '', '', ''), (2, 'sprint', 1, 'kicks=1', 0, '', '', ''),
        (3, 'sprint', 1, '', 0, '', '', ''), (4, 'ultra', 1, 'attack=1', 0, '', '', ''),
        (5, 'ultra', 1, 'kicks=1', 0, '', '', ''), (6, 'race', 1, '', 0, '', '', '');
      INSERT INTO records VALUES (1, 1, 2000, 2000, 1, 0), (2, 1, 2900, 2900, 1, 0), (1, 2, 2500, 2500, 2, 0),
        (2, 2, 2800, 2800, 2, 0), (1, 3, 3000, 3000, 1, 0), (1, 4, 90, -90, 1, 0), (2, 5, 80, -80, 1, 0),
        (1, 6, 700, 700, 1, 0))");
  for (const auto& page : {under("sprint", 1, 0), under("sprint", 0, 1), under("sprint", 1, 1)}) {
    EXPECT_EQ(page.board().id(), 2U);
    EXPECT_THAT(lines_of(page), ElementsAre("1 Ann 2000", "2 Bob 2800"));
  }
  EXPECT_THAT(lines_of(under("sprint", 0, 0)), ElementsAre("1 Ann 3000"));
  EXPECT_THAT(lines_of(under("ultra", 1, 0)), ElementsAre("1 Ann 90"));
  EXPECT_THAT(lines_of(under("ultra", 1, 1)), ElementsAre("1 Ann 90"));
  EXPECT_THAT(lines_of(under("ultra", 0, 1)), ElementsAre("1 Bob 80"));
  EXPECT_THAT(lines_of(ask("leaderboard { board_id: 1 }").leaderboard()),
              ElementsAre("1 Ann 2000", "2 Bob 2900"));

  std::vector<std::uint64_t> retired;
  const pb::Answer all = ask("board_list {}");
  for (const pb::Board& listed : all.board_list().boards()) {
    if (listed.retired()) retired.push_back(listed.id());
  }
  EXPECT_THAT(retired, testing::UnorderedElementsAre(1, 6));
  EXPECT_EQ(Database(database_file()).number("SELECT sum(pins) FROM matches"), 8);

  rooms::PlayedMatch better = match_of(modes::ultra, {{"Cy", 1, 95}});
  better.setup.rules.attack = 1;
  const std::string label = under("ultra", 1, 0).board().variant();
  EXPECT_EQ(save(better).board_id(), 4U);
  EXPECT_EQ(under("ultra", 1, 0).board().variant(), label);
}

}  // namespace
}  // namespace stackrun::store
