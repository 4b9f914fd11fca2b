#include "server/store/matches.hpp"

#include <limits>
#include <numeric>

#include "server/rooms/names.hpp"
#include "server/store/ids.hpp"
#include "server/store/leaderboards.hpp"
#include "server/store/profiles.hpp"
#include "server/store/series.hpp"

namespace stackrun::store {
namespace {

using rooms::PlayedMatch;

constexpr int min_stopped_ticks = 10 * ticks_per_second;
constexpr std::size_t players_named = 4;
/// One part is one answer, and a few of those must not congest a connection.
constexpr std::size_t replay_part_bytes = 32 * 1024;
/// A limit that was lowered is reached over many saves, rather than in one long one.
constexpr int max_prunings_per_save = 1000;

/// A seat whose player has a profile.
struct ProfileSeat {
  int seat = 0;
  std::int64_t profile_id = 0;
};

std::string leading_names(const PlayedMatch& match) {
  std::vector<int> seats(match.setup.seats.size());
  std::iota(seats.begin(), seats.end(), 0);
  std::ranges::stable_sort(seats, {}, [&](int seat) {
    const int place = match.standings.at(seat).place;
    return place == 0 ? std::numeric_limits<int>::max() : place;
  });
  seats.resize(std::min(seats.size(), players_named));
  std::string names;
  for (const int seat : seats) names += match.setup.seats[seat].name + '\n';
  return names;
}

std::int64_t insert_match(Database& database, const PlayedMatch& match, std::int64_t unix_time) {
  const std::int64_t id = make_id(last_count(database, "matches") + 1);
  const modes::Setup& setup = match.setup;
  database.run("INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, ?, ?)", id, unix_time,
               setup.mode->name, setup.level ? setup.level->name : "", setup.rules_version(),
               std::max(match.ticks, 0), match.hash, leading_names(match), setup.seats.size(), match.finished,
               match.series.rated, match.series.private_history, match.replay.size(), match.series.id,
               setup.round);
  for (std::size_t start = 0; start < match.replay.size(); start += replay_part_bytes) {
    database.run("INSERT INTO replay_parts VALUES (?, ?, ?)", id, start,
                 Blob{std::string_view(match.replay).substr(start, replay_part_bytes)});
  }
  return id;
}

std::vector<ProfileSeat> profile_seats_of(Database& database, const Options& options,
                                          const PlayedMatch& match) {
  std::vector<ProfileSeat> players;
  for (int seat = 0; seat < std::ssize(match.identities); ++seat) {
    const std::string& identity = match.identities[seat];
    const modes::Seat& taken = match.setup.seats.at(seat);
    if (identity.empty() || taken.bot) continue;
    std::optional<Profile> profile = find_profile(database, identity);
    // Its sign-in could not be written.
    if (!profile) profile = register_profile(database, options, identity, rooms::plain_name(taken.name));
    if (!profile) continue;
    // This also keeps a later seat's new profile from evicting this one.
    database.run("UPDATE profiles SET last_seen = ? WHERE id = ?", options.unix_time(), profile->id);
    players.push_back({.seat = seat, .profile_id = profile->id});
  }
  return players;
}

void add_to_history(Database& database, const PlayedMatch& match, std::int64_t id,
                    const ProfileSeat& player) {
  const modes::Standing& standing = match.standings[player.seat];
  // One identity can sit twice in a match, through two connections.
  if (database.run("INSERT OR IGNORE INTO seats VALUES (?, ?, ?, ?, ?, NULL)", player.profile_id, id,
                   player.seat, match.finished ? standing.place : 0, standing.score) > 0) {
    database.run("UPDATE profiles SET matches_played = matches_played + 1 WHERE id = ?", player.profile_id);
  }
}

/// Never the match that is being saved, whose receipt would then be false.
void prune(Database& database, const Options& options, std::int64_t newest_id) {
  for (int count = 0; count < max_prunings_per_save; ++count) {
    if (database.number("SELECT prunable_matches FROM totals") <= options.max_matches) break;
    const int deleted = database.run(
        "DELETE FROM matches WHERE id ="
        " (SELECT id FROM matches INDEXED BY prunable_matches WHERE pins = 0 AND id < ? ORDER BY id LIMIT 1)",
        newest_id);
    if (deleted == 0) break;
  }
  for (int count = 0; count < max_prunings_per_save; ++count) {
    if (database.number("SELECT replay_bytes FROM totals") <= options.replay_budget_bytes) break;
    const auto oldest = database.number(
        "SELECT id FROM matches INDEXED BY prunable_replays"
        " WHERE replay_bytes > 0 AND pins = 0 AND id < ? ORDER BY id LIMIT 1",
        newest_id);
    if (!oldest) break;
    database.run("DELETE FROM replay_parts WHERE match_id = ?", oldest);
    database.run("UPDATE matches SET replay_bytes = 0 WHERE id = ?", oldest);
  }
}

}  // namespace

bool worth_keeping(const PlayedMatch& match) {
  return match.finished || match.ticks >= min_stopped_ticks ||
         std::ranges::any_of(match.standings, [](const modes::Standing& own) { return own.score > 0; });
}

pb::Receipt save_match(Database& database, const Options& options, const PlayedMatch& match) {
  const std::int64_t now = options.unix_time();
  const std::vector<ProfileSeat> players = profile_seats_of(database, options, match);
  save_series(database, match.series);
  const std::int64_t id = insert_match(database, match, now);
  pb::Receipt receipt;
  receipt.set_replay_id(id);
  receipt.set_series_id(match.series.id);

  std::vector<Run> runs;
  for (const ProfileSeat& player : players) {
    add_to_history(database, match, id, player);
    // A run that reached its end counts even if the match was stopped afterwards.
    if (const auto score = match.standings[player.seat].score; score > 0) {
      runs.push_back({.profile_id = player.profile_id, .match_id = id, .seat = player.seat, .score = *score});
    }
  }
  rate_series(database, match.series, now, receipt);
  if (match.setup.mode->leaderboards) {
    if (match.setup.level) note_level(database, *match.setup.level);
    enter_runs(database, options, match.setup, runs, receipt);
  }
  prune(database, options, id);
  return receipt;
}

}  // namespace stackrun::store
