#include "server/store/series.hpp"

#include "server/store/profiles.hpp"
#include "server/store/ratings.hpp"

namespace stackrun::store {
namespace {

std::optional<std::int64_t> profile_id_of(Database& database, const rooms::Entrant& entrant) {
  if (entrant.owner.identity.empty()) return std::nullopt;
  return database.number("SELECT id FROM profiles WHERE identity = ?",
                         current_identity(database, entrant.owner.identity));
}

std::optional<std::int64_t> last_round_id(Database& database, const rooms::Series& series) {
  return database.number("SELECT max(id) FROM matches WHERE series_id = ?", series.id);
}

}  // namespace

void save_series(Database& database, const rooms::Series& series) {
  database.run("INSERT INTO series VALUES (?1, ?2, ?3, ?4, 0) ON CONFLICT DO UPDATE SET finished = ?4",
               series.id, series.mode->name, series.rated, series.finished);
  database.run("DELETE FROM entrants WHERE series_id = ?", series.id);
  int number = 0;
  for (const rooms::Entrant& entrant : series.entrants) {
    database.run("INSERT INTO entrants VALUES (?, ?, ?, ?, ?, ?, ?)", series.id, number++,
                 profile_id_of(database, entrant), entrant.name, entrant.points, entrant.place,
                 entrant.forfeited);
  }
}

void rate_series(Database& database, const rooms::Series& series, std::int64_t unix_time,
                 pb::Receipt& receipt) {
  const std::vector<rooms::Entrant>& entrants = series.entrants;
  if (!series.rated || !series.finished || entrants.size() != 2) return;
  const auto first = profile_id_of(database, entrants[0]);
  const auto second = profile_id_of(database, entrants[1]);
  if (!first || !second || first == second) return;
  for (const rooms::Entrant& entrant : entrants) {
    // Only a connection's first seat is its own player's.
    if (entrant.owner.index > 0) return;
    if (entrant.played) continue;
    const bool neither = !entrants[0].played && !entrants[1].played;
    receipt.set_note("The duel was not rated, because " +
                     (neither ? "it ended before anybody" : entrant.name + " never") + " pressed a key.");
    return;
  }
  if (database.number("SELECT ratings_moved FROM series WHERE id = ?", series.id) == 1) return;
  database.run("UPDATE series SET ratings_moved = 1 WHERE id = ?", series.id);

  const std::array ids = {*first, *second};
  const std::array before = {stored_rating(database, ids[0]), stored_rating(database, ids[1])};
  rate_duel(database, ids, {entrants[0].place, entrants[1].place}, unix_time);
  for (const int side : {0, 1}) {
    pb::Receipt::RatingChange& change = *receipt.add_rating_changes();
    change.set_seat(entrants[side].seat.value_or(side));
    change.set_before(before[side]);
    change.set_after(stored_rating(database, ids[side]));
    database.run("UPDATE seats SET rating_change = ? WHERE profile_id = ? AND match_id = ?",
                 change.after() - change.before(), ids[side], last_round_id(database, series));
  }
}

pb::Receipt save_forfeit(Database& database, const rooms::Series& series, std::int64_t unix_time) {
  pb::Receipt receipt;
  // A series is kept only as long as one of its rounds is.
  if (const auto last_round = last_round_id(database, series)) {
    save_series(database, series);
    receipt.set_replay_id(*last_round);
    receipt.set_series_id(series.id);
  }
  rate_series(database, series, unix_time, receipt);
  return receipt;
}

std::optional<pb::Answer::Series> find_series(Database& database, std::uint64_t id) {
  Rows found = database.rows("SELECT * FROM series WHERE id = ?", id);
  if (!found.next()) return std::nullopt;
  pb::Answer::Series series;
  series.set_id(id);
  series.set_mode(found["mode"].getString());
  series.set_ranked(found["ranked"].getInt() != 0);
  series.set_finished(found["finished"].getInt() != 0);
  Rows row = database.rows(
      "SELECT * FROM entrants WHERE series_id = ? ORDER BY place, forfeited, points DESC, number", id);
  while (row.next()) {
    pb::Answer::Series::Standing& standing = *series.add_standings();
    standing.set_name(row["name"].getString());
    standing.set_points(row["points"].getUInt());
    standing.set_place(row["place"].getUInt());
    standing.set_forfeited(row["forfeited"].getInt() != 0);
  }
  return series;
}

}  // namespace stackrun::store
