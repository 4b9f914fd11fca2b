// Prints how long each request takes on a large database. It needs a minute and 1 GB of disk, so it runs
// only with --gtest_also_run_disabled_tests.
#include <ctime>
#include <thread>

#include <fmt/format.h>

#include "tests/unit/store/fixture.hpp"

namespace stackrun::store {
namespace {

/// 100,000 profiles, each rated and with a sprint record, and a million matches, all with P1 in them.
constexpr const char* fill = R"sql(
PRAGMA synchronous = OFF; PRAGMA cache_size = -200000;
BEGIN;
CREATE TEMP TABLE counts AS
  WITH RECURSIVE counts(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counts LIMIT 1000000) SELECT n FROM counts;
INSERT INTO profiles SELECT n, 'key-P' || n, 'P' || n, NULL, 0, 1800000000, 10, 0 FROM counts LIMIT 100000;
INSERT INTO ratings SELECT id, 1000 + id / 100.0, 60, 0.06, 1800000000, 5, 5, 0, 1 FROM profiles;
INSERT INTO series SELECT n << 32, 'sprint', 0, 1, 0 FROM counts;
INSERT INTO entrants SELECT n << 32, 0, 1, 'P1', 1, 1, 0 FROM counts;
INSERT INTO entrants SELECT n << 32, 1, 2 + n % 99999, 'P' || (2 + n % 99999), 0, 2, 0 FROM counts;
INSERT INTO matches SELECT n << 32, n, 'sprint', '', 1, 3600, 0, 'P1', 2, 1, 0, n % 2, 100, 0, n << 32, 0, 0, NULL, 0,
  n % 50 = 0, n % 65536 FROM counts;
INSERT INTO replay_parts SELECT id, 0, zeroblob(100) FROM matches;
INSERT INTO seats SELECT 1, n << 32, 0, 1, 3600, NULL FROM counts;
INSERT INTO seats SELECT 2 + n % 99999, n << 32, 1, 2, 3600, NULL FROM counts;
INSERT INTO leaderboards VALUES (1, 'sprint', 1, '', 0, '', '', '', 0);
INSERT INTO records SELECT id, 1, 200000 - id, 200000 - id, id << 32, 0, NULL FROM profiles;
DELETE FROM name_key_version;
COMMIT;
)sql";

template <class Action>
void measure(const std::string& label, int times, const Action& action) {
  const std::clock_t cpu_start = std::clock();
  const auto start = std::chrono::steady_clock::now();
  for (int time = 0; time < times; ++time) action();
  const std::chrono::duration<double, std::milli> wall = std::chrono::steady_clock::now() - start;
  fmt::print("{:9.2f} ms of CPU {:9.2f} ms in all  {}\n",
             1000.0 * static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC / times,
             wall.count() / times, label);
}

using Scale = StoreTest;

TEST_F(Scale, DISABLED_AMillionMatches) {
  options.replay_budget_bytes = 100'000'000;
  store();
  close();
  Database(database_file()).connection().exec(fill);
  fmt::print("{} MB\n", fs::file_size(database_file()) / 1'000'000);
  measure("open, and make all name keys", 1, [&] { store(); });
  close();
  measure("open", 1, [&] { store(); });

  // P1 is last on both boards and has the longest history.
  for (const char* query :
       {"replay_list {}", "replay_list { own: true }", "replay_part { id: 4294967296 }", "board_list {}",
        "leaderboard { board_id: 1 }", "leaderboard { board_id: 1 skip: 99950 }", "ratings {}",
        "ratings { skip: 99950 }", "profile {}", "series { id: 4294967296 }"}) {
    measure(query, 20, [&] { EXPECT_EQ(ask(query, "key-P1").failure(), ""); });
  }
  measure("one duel", 20, [&] { save(duel_of("P5", "P6", 8000)); });
  measure("750 matches at once, with pruning", 1, [&] {
    std::vector<std::future<pb::Receipt>> receipts(750);
    for (int room = 0; room < 750; ++room) {
      const std::string name = fmt::format("P{}", 1 + room * 131);
      receipts[room] =
          store().store(room % 2 == 0 ? duel_of(name, "P2", 100) : sprint_of(name, 100'500, 100));
    }
    for (auto& receipt : receipts) EXPECT_EQ(receipt.get().failure(), "");
  });
  for (const char* label : {"5,000 newcomers sign in at once", "the same 5,000 again"}) {
    measure(label, 1, [&] {
      std::vector<std::future<rooms::SignInResult>> results(5000);
      for (int i = 0; i < 5000; ++i) {
        const std::string name = fmt::format("N{}", i);
        results[i] = store().sign_in({.identity = name, .name = name, .address = name});
      }
      for (auto& result : results) EXPECT_THAT(result.get().name, testing::Not(HasSubstr("#")));
    });
  }
  measure("an idle second", 1, [] { std::this_thread::sleep_for(1s); });
  measure("backup", 1, [&] { backup(data_dir, root / "backup"); });
  measure("open a store in memory", 1000, [&] { const Store simulated({}, {.in_memory = true}); });
}

}  // namespace
}  // namespace stackrun::store
