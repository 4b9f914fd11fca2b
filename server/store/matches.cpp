#include "server/store/matches.hpp"

#include <limits>
#include <numeric>

#include "server/rooms/names.hpp"
#include "server/store/ids.hpp"
#include "server/store/leaderboards.hpp"
#include "server/store/profiles.hpp"
#include "server/store/pruning.hpp"
#include "server/store/replays.hpp"
#include "server/store/series.hpp"

namespace stackrun::store {
namespace {

using rooms::PlayedMatch;

constexpr int min_stopped_ticks = 10 * ticks_per_second;
constexpr std::size_t players_named = 4;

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

struct StoredMatch {
  std::int64_t id = 0;
  std::size_t replay_bytes = 0;
};

StoredMatch stored_or_new(Database& database, const PlayedMatch& match) {
  // Only a series' latest round can have been stored in part.
  Rows row = database.rows(
      "SELECT id, round, replay_bytes FROM matches WHERE series_id = ? ORDER BY id DESC LIMIT 1",
      match.series.id);
  if (row.next() && row["round"].getInt() == match.setup.round) {
    return {row["id"].getInt64(), static_cast<std::size_t>(row["replay_bytes"].getInt64())};
  }
  return {.id = make_id(last_count(database, "matches") + 1)};
}

/// Writes the match's row, and the parts that continue its replay without a gap.
StoredMatch write_match(Database& database, const PlayedMatch& match, const PartList& parts,
                        std::int64_t unix_time) {
  StoredMatch stored = stored_or_new(database, match);
  PartList fitting;
  std::optional<std::uint64_t> level_hash;
  std::optional<std::size_t> level_offset;
  for (const auto& part : parts) {
    if (part->offset != stored.replay_bytes || part->bytes.empty()) continue;
    fitting.push_back(part);
    stored.replay_bytes += part->bytes.size();
    if (!part->level) continue;
    write_replay_level(database, *part->level);
    level_hash = part->level->hash;
    level_offset = part->level_offset;
  }
  const modes::Setup& setup = match.setup;
  database.run(
      "INSERT INTO matches (id, mode, level, rules_version, ranked, unlisted, series_id, round, unix_time, "
      "ticks,"
      "  hash, players, player_count, finished, running, minor, payer, replay_bytes, replay_level, "
      "level_offset)"
      " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, coalesce(?, 0)) ON CONFLICT DO "
      "UPDATE SET"
      " (unlisted, unix_time, ticks, hash, players, player_count, finished, running, minor, payer, "
      "replay_bytes) ="
      " (unlisted OR ?6, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18),"
      " replay_level = coalesce(?19, replay_level), level_offset = coalesce(?20, level_offset)",
      stored.id, setup.mode->name, setup.level ? setup.level->name : "", setup.rules_version(),
      match.series.rated, match.series.private_history, match.series.id, setup.round, unix_time,
      std::max(match.ticks, 0), match.hash, leading_names(match), setup.seats.size(), match.finished,
      match.running, is_minor(match), payer_number(match), stored.replay_bytes, level_hash, level_offset);
  for (const auto& part : fitting) write_replay_part(database, stored.id, *part);
  return stored;
}

std::vector<ProfileSeat> profile_seats_of(Database& database, const Options& options,
                                          const PlayedMatch& match) {
  std::vector<ProfileSeat> players;
  for (int seat = 0; seat < std::ssize(match.seats); ++seat) {
    const modes::Seat& taken = match.setup.seats.at(seat);
    if (match.seats[seat].identity.empty() || taken.bot) continue;
    // Somebody who left the match may have paired their device since.
    const std::string identity = current_identity(database, match.seats[seat].identity);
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
  const int place = match.finished ? standing.place : 0;
  if (database.run("INSERT OR IGNORE INTO seats VALUES (?, ?, ?, ?, ?, NULL)", player.profile_id, id,
                   player.seat, place, standing.score) > 0) {
    database.run("UPDATE profiles SET matches_played = matches_played + 1 WHERE id = ?", player.profile_id);
    return;
  }
  // One identity can have several seats in a match, at once or in turn. The one with the best score counts.
  database.run(
      "UPDATE seats SET seat = ?3, place = ?4, score = coalesce(?5, score) WHERE profile_id = ?1 AND "
      "match_id = ?2"
      " AND (seat = ?3 OR score IS NULL OR ?6 * ?5 < ?6 * score)",
      player.profile_id, id, player.seat, place, standing.score, cost_sign(*match.setup.mode));
}

/// Whether an earlier save of the match has stored this run. The operator may have removed its record since.
bool is_stored(Database& database, const Run& run) {
  return database
      .number("SELECT 1 FROM seats WHERE profile_id = ? AND match_id = ? AND score = ?", run.profile_id,
              run.match_id, run.score)
      .has_value();
}

/// Those that may set a record. The receipt says why any other may not.
std::vector<Run> runs_of(const PlayedMatch& match, std::span<const ProfileSeat> players, std::int64_t id,
                         bool replay_is_whole, pb::Receipt& receipt) {
  std::vector<Run> runs;
  for (const ProfileSeat& player : players) {
    // A run that reached its end counts even if the match was stopped afterwards.
    const std::int64_t score = match.standings[player.seat].score.value_or(0);
    if (score <= 0) continue;
    if (match.seats[player.seat].too_fast) {
      receipt.set_note(match.setup.seats[player.seat].name +
                       "'s run was faster than a person can play, so it sets no record.");
    } else if (!replay_is_whole) {
      receipt.set_note("Part of the replay could not be saved, so later runs set no record.");
    } else {
      runs.push_back({.profile_id = player.profile_id, .match_id = id, .seat = player.seat, .score = score});
    }
  }
  return runs;
}

}  // namespace

bool worth_keeping(const PlayedMatch& match) {
  return match.finished || match.running || match.replay.offset > 0 || match.ticks >= min_stopped_ticks ||
         std::ranges::any_of(match.standings, [](const modes::Standing& own) { return own.score > 0; });
}

pb::Receipt save_match(Database& database, const Options& options, const PlayedMatch& match,
                       const PartList& parts) {
  const std::int64_t now = options.unix_time();
  const std::vector<ProfileSeat> players = profile_seats_of(database, options, match);
  save_series(database, match.series);
  const auto [id, replay_bytes] = write_match(database, match, parts, now);
  pb::Receipt receipt;
  receipt.set_replay_id(id);
  receipt.set_series_id(match.series.id);

  if (match.setup.mode->leaderboards) {
    if (match.setup.level) note_level(database, *match.setup.level);
    const bool whole = replay_bytes >= parts.back()->offset + parts.back()->bytes.size();
    std::vector<Run> runs = runs_of(match, players, id, whole, receipt);
    std::erase_if(runs, [&](const Run& run) { return is_stored(database, run); });
    enter_runs(database, options, match.setup, runs);
    // Ranks take counting, and a large race is saved once for each finish.
    add_new_bests(database, id, !match.running, receipt);
  }
  for (const ProfileSeat& player : players) add_to_history(database, match, id, player);
  if (!match.running) rate_series(database, match.series, now, receipt);
  prune(database, options, id);
  return receipt;
}

void stop_match(Database& database, const MatchKey& match) {
  database.run(
      "UPDATE matches INDEXED BY running_matches SET running = 0 WHERE running = 1 AND series_id = ? AND "
      "round = ?",
      match.first, match.second);
}

void stop_all_matches(Database& database) {
  database.run("UPDATE matches SET running = 0 WHERE running = 1");
}

}  // namespace stackrun::store
