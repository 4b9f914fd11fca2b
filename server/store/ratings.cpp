#include "server/store/ratings.hpp"

#include <cmath>

#include "server/store/glicko.hpp"
#include "server/store/profiles.hpp"
#include "server/store/sanction_list.hpp"

namespace stackrun::store {
namespace {

constexpr double max_settled_deviation = 150;
constexpr const char* one_rating =
    "SELECT ratings.*, name FROM ratings JOIN profiles ON id = profile_id WHERE profile_id = ?";

int rounded(double value) { return static_cast<int>(std::lround(value)); }

/// Each day since the last duel counts as a rating period without games.
Skill skill_in(const Rows& row, std::int64_t unix_time) {
  const Skill skill{row["rating"].getDouble(), row["deviation"].getDouble(), row["volatility"].getDouble()};
  return after_idling(skill, static_cast<double>(unix_time - row["rated_at"].getInt64()) / seconds_per_day);
}

Skill skill_of(Database& database, std::int64_t profile_id, std::int64_t unix_time) {
  Rows row = database.rows(one_rating, profile_id);
  return row.next() ? skill_in(row, unix_time) : Skill{};
}

pb::Rating describe(const Rows& row, std::int64_t rank, std::int64_t unix_time) {
  const Skill skill = skill_in(row, unix_time);
  pb::Rating rating;
  rating.set_rank(rank);
  rating.set_name(row["name"].getString());
  rating.set_rating(rounded(skill.rating));
  rating.set_deviation(rounded(skill.deviation));
  rating.set_wins(row["wins"].getUInt());
  rating.set_losses(row["losses"].getUInt());
  rating.set_draws(row["draws"].getUInt());
  rating.set_provisional(row["settled"].getInt() == 0);
  return rating;
}

}  // namespace

int stored_rating(Database& database, std::int64_t profile_id) {
  return rounded(skill_of(database, profile_id, 0).rating);
}

void rate_duel(Database& database, const std::array<std::int64_t, 2>& profile_ids,
               const std::array<int, 2>& places, std::int64_t unix_time) {
  const std::array before = {skill_of(database, profile_ids[0], unix_time),
                             skill_of(database, profile_ids[1], unix_time)};
  for (const int side : {0, 1}) {
    const bool won = places[side] < places[1 - side];
    const bool drew = places[0] == places[1];
    const Outcome outcome{.rival = before[1 - side], .score = drew ? 0.5 : static_cast<double>(won)};
    const Skill after = after_games(before[side], {&outcome, 1});
    database.run(
        "INSERT INTO ratings VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT (profile_id) DO UPDATE "
        "SET"
        " rating = ?2, deviation = ?3, volatility = ?4, rated_at = ?5, settled = ?9,"
        " wins = wins + ?6, losses = losses + ?7, draws = draws + ?8",
        profile_ids[side], after.rating, after.deviation, after.volatility, unix_time, won, !won && !drew,
        drew, after.deviation <= max_settled_deviation);
  }
}

std::optional<pb::Rating> rating_row(Database& database, std::int64_t profile_id, std::int64_t unix_time) {
  Rows row = database.rows(one_rating, profile_id);
  if (!row.next()) return std::nullopt;
  const std::string count = "SELECT count(*) FROM ratings WHERE (settled, rating, profile_id) > (?1, ?2, ?3)";
  const auto ahead =
      database.number("SELECT (" + count + ") - (" + count + " AND profile_id IN" + banned_profiles + ")",
                      row["settled"].getInt(), row["rating"].getDouble(), profile_id);
  return describe(row, *ahead + 1, unix_time);
}

pb::Answer::Ratings rating_page(Database& database, std::uint32_t skip, int rows, std::int64_t unix_time) {
  // The inner query skips along the index alone, so a far page joins no more rows than the first.
  Rows row = database.rows(
      "SELECT ratings.*, name FROM ratings JOIN profiles ON id = profile_id WHERE profile_id IN"
      " (SELECT profile_id FROM ratings WHERE profile_id NOT IN" +
          banned_profiles +
          "  ORDER BY settled DESC, rating DESC, profile_id DESC LIMIT ? OFFSET ?)"
          " ORDER BY +settled DESC, rating DESC, profile_id DESC",
      rows, skip);
  pb::Answer::Ratings page;
  for (std::int64_t rank = skip; row.next();) *page.add_rows() = describe(row, ++rank, unix_time);
  return page;
}

}  // namespace stackrun::store
