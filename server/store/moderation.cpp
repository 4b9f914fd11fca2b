#include "server/store/moderation.hpp"

#include <sstream>

#include "server/store/replays.hpp"

namespace stackrun::store {
namespace {

std::vector<std::int64_t> matches_of(Database& database, const Profile& profile) {
  std::vector<std::int64_t> ids;
  for (Rows row = database.rows("SELECT match_id FROM seats WHERE profile_id = ?", profile.id); row.next();) {
    ids.push_back(row["match_id"].getInt64());
  }
  return ids;
}

std::string players_with(Database& database, const Profile& profile, std::int64_t match_id,
                         const std::string& name) {
  Rows match = database.rows("SELECT players, player_count, series_id FROM matches WHERE id = ?", match_id);
  match.next();
  std::istringstream lines(match["players"].getString());
  std::string players;
  for (std::string line; std::getline(lines, line);) {
    // Only its series says what the profile was called then, and a match from database version 1 has none.
    const bool own =
        line == profile.name || match["player_count"].getInt() == 1 ||
        database.number("SELECT 1 FROM entrants WHERE series_id = ? AND profile_id = ? AND name = ?",
                        match["series_id"].getInt64(), profile.id, line);
    players += (own ? name : line) + '\n';
  }
  return players;
}

void rename_in_history(Database& database, const Profile& profile, const std::string& name) {
  for (const std::int64_t id : matches_of(database, profile)) {
    database.run("UPDATE matches SET players = ? WHERE id = ?", players_with(database, profile, id, name),
                 id);
  }
  database.run("UPDATE entrants SET name = ? WHERE profile_id = ?", name, profile.id);
}

void update_permanence(Database& database, const Profile& profile) {
  database.run(
      "UPDATE profiles SET permanent = EXISTS (SELECT 1 FROM records WHERE profile_id = ?1)"
      " OR EXISTS (SELECT 1 FROM ratings WHERE profile_id = ?1) WHERE id = ?1",
      profile.id);
}

}  // namespace

int delete_records(Database& database, const Profile& profile, std::optional<std::int64_t> leaderboard_id) {
  const int deleted =
      database.run("DELETE FROM records WHERE profile_id = ?1 AND (?2 IS NULL OR leaderboard_id = ?2)",
                   profile.id, leaderboard_id);
  update_permanence(database, profile);
  return deleted;
}

bool delete_rating(Database& database, const Profile& profile) {
  const int deleted = database.run("DELETE FROM ratings WHERE profile_id = ?", profile.id);
  update_permanence(database, profile);
  return deleted > 0;
}

std::string delete_name(Database& database, const Profile& profile) {
  std::string name = withdraw_name(database, profile);
  rename_in_history(database, profile, name);
  return name;
}

int delete_profile(Database& database, const Profile& profile) {
  delete_records(database, profile, std::nullopt);
  delete_rating(database, profile);
  rename_in_history(database, profile, erased_name);
  int replays_kept = 0;
  for (const std::int64_t id : matches_of(database, profile)) {
    if (database.number("SELECT pins FROM matches WHERE id = ?", id) > 0) {
      ++replays_kept;
    } else {
      delete_replay(database, id);
    }
  }
  remove_profile(database, profile.id);
  return replays_kept;
}

int delete_guest(Database& database, const std::string& name) {
  std::vector<std::int64_t> ids;
  for (Rows row = database.rows("SELECT id FROM matches WHERE series_id IN (SELECT series_id FROM entrants "
                                "WHERE profile_id IS NULL AND name = ?)",
                                name);
       row.next();) {
    ids.push_back(row["id"].getInt64());
  }
  for (const std::int64_t id : ids) {
    database.run(
        "UPDATE matches SET players = substr(replace(char(10) || players, char(10) || ? || char(10), "
        "char(10) || ? || char(10)), 2) WHERE id = ?",
        name, std::string(erased_name), id);
    if (database.number("SELECT pins FROM matches WHERE id = ?", id) == 0) delete_replay(database, id);
  }
  database.run("UPDATE entrants SET name = ? WHERE profile_id IS NULL AND name = ?", std::string(erased_name),
               name);
  return static_cast<int>(ids.size());
}

void Redactions::add(const std::string& identity, Redaction redaction) {
  const std::lock_guard lock(mutex_);
  by_identity_[identity] = std::move(redaction);
}

std::optional<Redactions::Redaction> Redactions::find(const std::string& identity,
                                                      const rooms::Series& series) const {
  const std::lock_guard lock(mutex_);
  const auto found = by_identity_.find(identity);
  if (found == by_identity_.end() || series.id >= found->second.first_unaffected_series_id)
    return std::nullopt;
  return found->second;
}

void Redactions::apply(rooms::Series& series) const {
  for (rooms::Entrant& entrant : series.entrants) {
    if (const auto redaction = find(entrant.owner.identity, series)) {
      entrant.name = redaction->name;
      if (redaction->erased) entrant.owner.identity.clear();
    }
  }
}

void Redactions::apply(rooms::PlayedMatch& match) const {
  for (const rooms::Entrant& entrant : match.series.entrants) {
    const auto redaction = find(entrant.owner.identity, match.series);
    if (!redaction || !entrant.seat || *entrant.seat >= std::ssize(match.seats)) continue;
    match.setup.seats[*entrant.seat].name = redaction->name;
    if (redaction->erased) match.seats[*entrant.seat].identity.clear();
  }
  apply(match.series);
}

}  // namespace stackrun::store
