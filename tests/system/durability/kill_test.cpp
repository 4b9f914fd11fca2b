// Kills the real server while matches end, and looks for every result that a player was told is saved.
// STACKRUN_TEST_KILLS sets the number of kills.
#include <csignal>
#include <cstdlib>
#include <deque>
#include <thread>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "common/core/random.hpp"
#include "common/modes/catalog.hpp"
#include "common/net/sockets/network.hpp"
#include "common/session/session.hpp"
#include "common/wire/replay.hpp"
#include "server/store/database.hpp"
#include "tests/support/server/server_test.hpp"

namespace stackrun {
namespace {

using namespace std::chrono_literals;
using session::Session;

constexpr int default_kills = 3;
constexpr int player_count = 60;
constexpr net::Time play_timeout = 30s;
/// Slow enough to set a record.
constexpr int ticks_per_drop = 8;

/// A result whose receipt has reached its player.
struct SavedResult {
  std::string identity;
  std::int64_t score = 0;
  pb::Receipt receipt;
};

/// Plays ultra again and again, and tops out within two seconds.
class Player {
 public:
  Player(net::Network& network, const net::Address& server, const net::Credentials& key,
         const std::string& name)
      : identity_(key.fingerprint()),
        session_(network.dialer(server, {.identity = key}),
                 {.name = name, .scope = session::SimulationScope::own}, net::steady_now()) {}

  Session& session() { return session_; }

  void update(Random& random, std::vector<SavedResult>& saved_results) {
    session_.update(net::steady_now());
    const session::MatchClient* match = session_.match();
    if (match == nullptr) return;
    if (!match->results() && match->clock_ticks() >= next_drop_tick_) {
      next_drop_tick_ = static_cast<int>(match->clock_ticks()) + ticks_per_drop;
      for (const Key key : {random.percent(50) ? Key::left : Key::cw, Key::hard_drop}) {
        for (const bool down : {true, false}) session_.press(0, {.key = key, .down = down});
      }
    }
    if (!match->results() || !session_.receipt()) return;
    if (std::exchange(last_match_saved_, session_.matches_seen()) == session_.matches_seen()) return;
    EXPECT_EQ(session_.receipt()->failure(), "");
    saved_results.push_back({identity_, match->results()->rows(0).score(), *session_.receipt()});
    next_drop_tick_ = ticks_per_drop;
    session_.set_ready(true);
  }

  bool online() const { return session_.status() == Session::Status::online; }

 private:
  std::string identity_;
  Session session_;
  int last_match_saved_ = 0;
  int next_drop_tick_ = ticks_per_drop;
};

class Durability : public ServerTest {
 protected:
  Durability() {
    keys.reserve(player_count);
    while (keys.size() < player_count) keys.push_back(new_identity());
  }

  /// The kill comes as soon as a random number of receipts have arrived, while more matches are ending.
  void play_until_killed() {
    const net::Address address{"127.0.0.1", port};
    net::Network network;
    std::deque<Player> players;
    for (const net::Credentials& key : keys) {
      Session& session = players.emplace_back(network, address, key, key.fingerprint()).session();
      session.create_room(modes::ultra, {});
      session.set_ready(true);
    }
    const std::size_t enough = saved_results.size() + random.between(1, player_count * 3 / 2);
    const net::Time end = net::steady_now() + play_timeout;
    // Receipts that were on their way at the kill count too.
    while (saved_results.size() < enough || std::ranges::any_of(players, &Player::online)) {
      ASSERT_LT(net::steady_now(), end) << "Too few matches were saved.";
      network.wait(10ms);
      for (Player& player : players) {
        player.update(random, saved_results);
        if (saved_results.size() >= enough) kill(server->id(), SIGKILL);
      }
    }
  }

  store::Database open_database() const {
    return store::Database(std::filesystem::path(data_dir) / store::database_file_name,
                           SQLite::OPEN_READONLY);
  }

  static std::string replay_bytes(store::Database& database, std::uint64_t id) {
    std::string bytes;
    store::Rows part = database.rows("SELECT data FROM replay_parts WHERE match_id = ? ORDER BY start", id);
    while (part.next()) bytes += part.first_column().getString();
    return bytes;
  }

  void expect_kept(std::span<const SavedResult> results) const {
    store::Database database = open_database();
    EXPECT_EQ(database.connection().execAndGet("PRAGMA integrity_check").getString(), "ok");
    for (const SavedResult& saved : results) {
      const std::uint64_t id = saved.receipt.replay_id();
      ASSERT_EQ(database.number("SELECT score FROM seats JOIN profiles ON id = profile_id"
                                " WHERE identity = ? AND match_id = ?",
                                saved.identity, id),
                saved.score);
      EXPECT_GE(
          database.number("SELECT score FROM records JOIN profiles ON id = profile_id WHERE identity = ?",
                          saved.identity),
          saved.score);
      const std::string bytes = replay_bytes(database, id);
      EXPECT_EQ(wire::read_replays(bytes).front().results.value().rows(0).score(), saved.score);
    }
  }

  std::vector<net::Credentials> keys;
  std::vector<SavedResult> saved_results;
  Random random{1};
};

TEST_F(Durability, NoKillLosesAResultThatAPlayerWasToldIsSaved) {
  const char* wanted = std::getenv("STACKRUN_TEST_KILLS");
  const int kills = wanted != nullptr ? std::stoi(wanted) : default_kills;
  std::size_t checked = 0;
  for (int killed = 0; killed <= kills && !HasFailure(); ++killed) {
    start({"--max-per-address=1000"});
    if (killed == kills) checked = 0;
    expect_kept(std::span(saved_results).subspan(std::exchange(checked, saved_results.size())));
    if (killed < kills) play_until_killed();
  }
  fmt::print("{} kills, {} results said to be saved\n", kills, saved_results.size());
}

TEST_F(Durability, AKillLosesNoRecordOfAMatchThatIsStillRunning) {
  start();
  net::Network network;
  Player quick(network, {"127.0.0.1", port}, keys[0], "Quick");
  Player idle(network, {"127.0.0.1", port}, keys[1], "Idle");
  const auto play_until = [&](const std::function<bool()>& done) {
    wait_until([&] {
      network.wait(10ms);
      quick.update(random, saved_results);
      idle.session().update(net::steady_now());
      return done();
    });
  };
  quick.session().create_room(modes::ultra, {});
  play_until([&] { return quick.session().room() != nullptr; });
  idle.session().join_room(quick.session().room()->code());
  play_until([&] { return idle.session().room() != nullptr; });
  for (Player* player : {&quick, &idle}) player->session().set_ready(true);
  play_until([&] { return open_database().number("SELECT count(*) FROM records") > 0; });
  ASSERT_FALSE(quick.session().match()->results());
  kill(server->id(), SIGKILL);
  play_until([&] { return !quick.online(); });

  start();
  const auto query = [](pb::Query& asked) { asked.mutable_leaderboard()->set_mode("ultra"); };
  const auto kept = ask(sign_in(), query).leaderboard().rows();
  ASSERT_EQ(kept.size(), 1);
  EXPECT_EQ(kept[0].name(), "Quick");
  store::Database database = open_database();
  EXPECT_EQ(database.number("SELECT running OR finished FROM matches"), 0);
  const wire::Replay replay = wire::read_replays(replay_bytes(database, kept[0].replay_id())).front();
  EXPECT_FALSE(replay.results);
}

}  // namespace
}  // namespace stackrun
