#include "server/store/matches.hpp"

#include <limits>
#include <numeric>
#include <random>

#include "server/store/boards.hpp"
#include "server/store/names.hpp"
#include "server/store/profiles.hpp"
#include "server/store/ratings.hpp"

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
struct Entrant {
  int seat = 0;
  std::int64_t profile_id = 0;
  std::optional<int> rating_change;
};

/// Whoever knows an id may fetch the replay, so a private match's must not follow from a public one's.
std::int64_t next_match_id(Database& database) {
  thread_local std::random_device secrets;
  const std::int64_t count = (database.number("SELECT max(id) FROM matches").value_or(0) >> 32) + 1;
  return count << 32 | static_cast<std::uint32_t>(secrets());
}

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
  const std::int64_t id = next_match_id(database);
  const modes::Setup& setup = match.setup;
  database.run("INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)", id, unix_time,
               setup.mode->name, setup.level ? setup.level->name : "", setup.rules_version(),
               std::max(match.ticks, 0), match.hash, leading_names(match), setup.seats.size(), match.finished,
               match.ranked, match.unlisted, match.replay.size());
  for (std::size_t start = 0; start < match.replay.size(); start += replay_part_bytes) {
    database.run("INSERT INTO replay_parts VALUES (?, ?, ?)", id, start,
                 Blob{std::string_view(match.replay).substr(start, replay_part_bytes)});
  }
  return id;
}

std::vector<Entrant> entrants_of(Database& database, const Options& options, const PlayedMatch& match) {
  std::vector<Entrant> entrants;
  for (int seat = 0; seat < std::ssize(match.identities); ++seat) {
    const std::string& identity = match.identities[seat];
    const modes::Seat& player = match.setup.seats.at(seat);
    if (identity.empty() || player.bot) continue;
    std::optional<Profile> profile = find_profile(database, identity);
    // Its sign-in could not be written.
    if (!profile) profile = enrol(database, options, identity, plain_name(player.name));
    if (!profile) continue;
    // This also keeps a later seat's new profile from evicting this one.
    database.run("UPDATE profiles SET last_seen = ? WHERE id = ?", options.unix_time(), profile->id);
    entrants.push_back({.seat = seat, .profile_id = profile->id});
  }
  return entrants;
}

void rate(Database& database, const PlayedMatch& match, std::vector<Entrant>& entrants,
          std::int64_t unix_time, pb::Receipt& receipt) {
  if (!match.ranked || !match.finished || match.setup.seats.size() != 2 || entrants.size() != 2) return;
  const std::array ids = {entrants[0].profile_id, entrants[1].profile_id};
  if (ids[0] == ids[1]) return;
  const std::array before = {rating_of(database, ids[0]), rating_of(database, ids[1])};
  rate_duel(database, ids, {match.standings[0].place, match.standings[1].place}, unix_time);
  for (const int seat : {0, 1}) {
    pb::Receipt::RatingChange& change = *receipt.add_rating_changes();
    change.set_seat(seat);
    change.set_before(before[seat]);
    change.set_after(rating_of(database, ids[seat]));
    entrants[seat].rating_change = change.after() - change.before();
  }
}

void add_to_history(Database& database, const PlayedMatch& match, std::int64_t id, const Entrant& entrant) {
  const modes::Standing& standing = match.standings[entrant.seat];
  // One identity can sit twice in a match, through two connections.
  if (database.run("INSERT OR IGNORE INTO seats VALUES (?, ?, ?, ?, ?, ?)", entrant.profile_id, id,
                   entrant.seat, match.finished ? standing.place : 0, standing.score,
                   entrant.rating_change) > 0) {
    database.run("UPDATE profiles SET matches_played = matches_played + 1 WHERE id = ?", entrant.profile_id);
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
  const std::int64_t id = insert_match(database, match, now);
  pb::Receipt receipt;
  receipt.set_replay_id(id);

  std::vector<Entrant> entrants = entrants_of(database, options, match);
  rate(database, match, entrants, now, receipt);
  std::vector<Run> runs;
  for (const Entrant& entrant : entrants) {
    add_to_history(database, match, id, entrant);
    // A run that reached its end counts even if the match was stopped afterwards.
    if (const auto score = match.standings[entrant.seat].score; score > 0) {
      runs.push_back(
          {.profile_id = entrant.profile_id, .match_id = id, .seat = entrant.seat, .score = *score});
    }
  }
  if (match.setup.mode->leaderboards) {
    if (match.setup.level) note_level(database, *match.setup.level);
    enter_runs(database, options, match.setup, runs, receipt);
  }
  prune(database, options, id);
  return receipt;
}

}  // namespace stackrun::store
