// A store in a folder of its own, on a clock that the test sets, and matches to put in it.
#pragma once

#include <atomic>
#include <fstream>
#include <random>

#include <gmock/gmock.h>

#include "common/modes/catalog.hpp"
#include "server/store/database.hpp"
#include "server/store/store.hpp"

namespace stackrun::store {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// The identity is "key-" and the name, and a name that begins with "guest" has none.
struct Player {
  std::string name;
  int place = 1;
  std::optional<std::int64_t> score;
};

inline rooms::PlayedMatch match_of(const modes::Mode& mode, const std::vector<Player>& players,
                                   std::size_t replay_bytes = 100) {
  static std::atomic<std::uint64_t> last_series_id = 1000;
  rooms::PlayedMatch match{.setup = {.mode = &mode},
                           .series = {.id = ++last_series_id, .mode = &mode, .finished = true},
                           .finished = true,
                           .ticks = 3600};
  match.replay.bytes.resize(replay_bytes, 'r');
  for (const Player& player : players) {
    match.setup.seats.push_back({.name = player.name});
    match.standings.push_back({.place = player.place, .score = player.score});
    match.seats.push_back({player.name.starts_with("guest") ? "" : "key-" + player.name});
    match.series.entrants.push_back({.owner = {.identity = match.seats.back().identity},
                                     .name = player.name,
                                     .seat = std::ssize(match.series.entrants),
                                     .played = true,
                                     .place = player.place});
  }
  return match;
}

inline rooms::PlayedMatch sprint_of(const std::string& name, int ticks, std::size_t replay_bytes = 100) {
  return match_of(modes::sprint, {{name, 1, ticks}}, replay_bytes);
}

inline rooms::PlayedMatch duel_of(const std::string& winner, const std::string& loser,
                                  std::size_t replay_bytes = 100) {
  rooms::PlayedMatch match = match_of(modes::versus, {{winner, 1}, {loser, 2}}, replay_bytes);
  match.series.rated = true;
  return match;
}

/// Such as "1 Ann 3000".
inline std::string line_of(const pb::Record& record) {
  return std::to_string(record.rank()) + " " + record.name() + " " + std::to_string(record.score());
}

inline std::vector<std::string> lines_of(const pb::Answer::Leaderboard& board) {
  std::vector<std::string> lines;
  for (const pb::Record& record : board.rows()) lines.push_back(line_of(record));
  return lines;
}

inline std::string contents_of(const fs::path& file) {
  std::ifstream stream(file, std::ios::binary);
  return {std::istreambuf_iterator<char>(stream), {}};
}

class StoreTest : public testing::Test {
 protected:
  StoreTest();
  ~StoreTest() override;

  /// Opened, with `options`, when first needed.
  Store& store();
  void close() { store_.reset(); }
  fs::path database_file() const { return data_dir / database_file_name; }

  rooms::SignInResult sign_in(const std::string& identity, const std::string& name);
  /// Of the profiles that have this name or one like it.
  std::vector<std::string> identities_of(const std::string& name);
  /// Fails the test unless it is saved.
  pb::Receipt save(rooms::PlayedMatch match);
  /// The query is in protobuf's text format.
  pb::Answer ask(const std::string& query, const std::string& identity = {});
  pb::Answer::Leaderboard leaderboard(const std::string& mode, const std::string& identity = {});
  std::vector<std::uint64_t> listed_replays(const std::string& query = "replay_list {}",
                                            const std::string& identity = {});
  /// Empty if the store does not have it.
  std::string fetch(std::uint64_t replay_id);

  const fs::path root =
      fs::temp_directory_path() / ("stackrun-store-" + std::to_string(std::random_device{}()));
  fs::path data_dir = root / "data";
  std::atomic<std::int64_t> now = 1'800'000'000;
  Options options;

 private:
  std::unique_ptr<Store> store_;
};

}  // namespace stackrun::store
