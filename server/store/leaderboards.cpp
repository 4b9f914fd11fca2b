#include "server/store/leaderboards.hpp"

#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/core/flatten.hpp"
#include "common/modes/catalog.hpp"
#include "server/store/sanction_list.hpp"

namespace stackrun::store {
namespace {

constexpr int max_leaderboards_listed = 500;
constexpr int max_rank_in_receipt = 1000;
/// Once records' replays take three quarters of the budget, only a run this high pins one more.
constexpr int max_rank_when_short_of_space = 50;

/// The rules that differ from the standard ones in a way that changes results.
struct Variant {
  std::string key;
  std::string label;
};

Variant variant_of(const modes::Mode& mode, const modes::Rules& chosen) {
  static const modes::Rules standard;
  const modes::Rules rules = chosen.in_effect();
  Variant variant;
  for (const modes::RuleInfo& rule : modes::rule_table()) {
    const int value = rules.*rule.field;
    if (value == standard.*rule.field || std::ranges::count(mode.leaderboards->rules, rule.name) == 0)
      continue;
    const char* comma = variant.key.empty() ? "" : ", ";
    variant.key += fmt::format("{}{}={}", comma, rule.name, value);
    variant.label += fmt::format(
        "{}{}: {}", comma, rule.label,
        rule.choices.empty() ? std::to_string(value) : std::string(rule.choices[value - rule.min]));
  }
  return variant;
}

/// Of all that a run can depend on: a new title, hint or theme keeps the leaderboard.
std::int64_t hash_of(const platformer::Level& level) {
  const std::string_view tiles(reinterpret_cast<const char*>(level.tiles.data()), level.tiles.size());
  Numbers numbers = {level.width, level.height, static_cast<std::int64_t>(hash_bytes(tiles))};
  for (const platformer::LevelObject& object : level.objects) {
    numbers.insert(numbers.end(),
                   {static_cast<int>(object.kind), object.box.x, object.box.y, object.box.width,
                    object.box.height, object.speed_px_per_s, std::ssize(object.path)});
    for (const Point point : object.path) numbers.insert(numbers.end(), {point.x, point.y});
  }
  return static_cast<std::int64_t>(hash_numbers(numbers));
}

std::int64_t make_leaderboard(Database& database, const modes::Setup& setup) {
  const Variant variant = variant_of(*setup.mode, setup.rules);
  const platformer::Level* level = setup.level.get();
  return *database.number(
      "INSERT INTO leaderboards VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, 0)"
      " ON CONFLICT DO UPDATE SET level = ?5, level_title = ?6, variant = ?7 RETURNING id",
      setup.mode->name, setup.mode->leaderboards->since_version, variant.key, level ? hash_of(*level) : 0,
      level ? level->name : "", level ? level->title : "", variant.label);
}

/// The rank that such a record has or would have. Counting stops at `limit`, which -1 turns off.
std::int64_t rank_of(Database& database, std::int64_t leaderboard_id, std::int64_t cost, const Run& run,
                     int limit) {
  const std::int64_t banned_ahead =
      *database.number("SELECT count(*) FROM records WHERE profile_id IN" + banned_profiles +
                           "AND leaderboard_id = ? AND (+cost, match_id, seat) < (?, ?, ?)",
                       leaderboard_id, cost, run.match_id, run.seat);
  const std::int64_t ahead = *database.number(
      "SELECT count(*) FROM (SELECT 1 FROM records WHERE leaderboard_id = ? AND (cost, match_id, seat) < (?, "
      "?, ?) LIMIT ?)",
      leaderboard_id, cost, run.match_id, run.seat, limit < 0 ? limit : limit + banned_ahead);
  return 1 + ahead - banned_ahead;
}

/// Whether a best that is not near the top may pin this match's replay, given what it would set free.
bool has_space(Database& database, const Options& options, std::int64_t leaderboard_id, const Run& run) {
  return database.number(
             "SELECT pinned_bytes < ? OR pins > 0 OR replay_bytes_now <= coalesce((SELECT replay_bytes"
             "  FROM records JOIN matches ON id = match_id"
             "  WHERE profile_id = ? AND leaderboard_id = ? AND pins = 1), 0)"
             " FROM totals, (SELECT pins, replay_bytes AS replay_bytes_now FROM matches WHERE id = ?)",
             options.replay_budget_bytes / 4 * 3, run.profile_id, leaderboard_id, run.match_id) == 1;
}

const std::string& leaderboard_columns() {
  static const std::string columns = [] {
    std::vector<std::string> current;
    for (const modes::Mode* mode : modes::all_modes()) {
      if (mode->leaderboards)
        current.push_back(fmt::format("('{}', {})", mode->name, mode->leaderboards->since_version));
    }
    return fmt::format(
        "leaderboards.*, merged OR (leaderboards.mode, leaderboards.rules_version) NOT IN (VALUES {}) OR "
        "(leaderboards.level != '' AND"
        " leaderboards.level_hash NOT IN (SELECT level_hash FROM levels)) AS retired,"
        " (SELECT count(*) FROM leaderboards AS other WHERE other.id <= leaderboards.id AND (other.level,"
        "  other.mode, other.rules) = (leaderboards.level, leaderboards.mode, leaderboards.rules)) AS "
        "edition",
        fmt::join(current, ", "));
  }();
  return columns;
}
const std::string leaderboard_order =
    " ORDER BY retired, leaderboards.level, leaderboards.mode, rules, leaderboards.id DESC LIMIT ?";

pb::Board leaderboard_in(const Rows& row) {
  pb::Board message;
  message.set_id(row["id"].getInt64());
  message.set_mode(row["mode"].getString());
  message.set_level(row["level"].getString());
  message.set_level_title(row["level_title"].getString());
  message.set_variant(row["variant"].getString());
  message.set_rules_version(row["rules_version"].getUInt());
  message.set_retired(row["retired"].getInt() != 0);
  if (message.retired()) {
    message.set_variant(fmt::format("{}{} {}, rules version {}", message.variant(),
                                    message.variant().empty() ? "Edition" : ", edition",
                                    row["edition"].getInt(), message.rules_version()));
  }
  return message;
}

const std::string record_columns = "records.*, name, unix_time, unlisted AND player_count > 1 AS private";
const std::string record_joins =
    " CROSS JOIN profiles ON profiles.id = profile_id CROSS JOIN matches ON matches.id = match_id";

pb::Record record_in(const Rows& row, std::int64_t rank, std::optional<std::int64_t> asker_id) {
  pb::Record record;
  record.set_rank(rank);
  record.set_name(row["name"].getString());
  record.set_score(row["score"].getInt64());
  record.set_unix_time(row["unix_time"].getInt64());
  record.set_seat(row["seat"].getUInt());
  if (row["private"].getInt() == 0 || row["profile_id"].getInt64() == asker_id) {
    record.set_replay_id(row["match_id"].getInt64());
  }
  return record;
}

}  // namespace

void note_level(Database& database, const platformer::Level& level) {
  database.run("INSERT INTO levels VALUES (?1, ?2) ON CONFLICT DO UPDATE SET level_hash = ?2", level.name,
               hash_of(level));
}

void enter_runs(Database& database, const Options& options, const modes::Setup& setup,
                std::span<const Run> runs) {
  if (runs.empty()) return;
  const std::int64_t leaderboard_id = make_leaderboard(database, setup);
  const int sign = cost_sign(*setup.mode);
  // The best goes first, so that it is the first to get what space there is.
  std::vector<Run> best_first(runs.begin(), runs.end());
  std::ranges::stable_sort(best_first, {}, [&](const Run& run) { return sign * run.score; });
  for (const Run& run : best_first) {
    const std::int64_t cost = sign * run.score;
    const auto best_cost =
        database.number("SELECT cost FROM records WHERE profile_id = ? AND leaderboard_id = ?",
                        run.profile_id, leaderboard_id);
    if (best_cost && *best_cost <= cost) continue;
    if (!has_space(database, options, leaderboard_id, run) &&
        rank_of(database, leaderboard_id, cost, run, max_rank_when_short_of_space) >
            max_rank_when_short_of_space) {
      continue;
    }
    const auto previous = database.number(
        "DELETE FROM records WHERE profile_id = ? AND leaderboard_id = ?"
        " RETURNING CASE match_id WHEN ? THEN previous ELSE score END",
        run.profile_id, leaderboard_id, run.match_id);
    database.run("INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?)", run.profile_id, leaderboard_id,
                 run.score, cost, run.match_id, run.seat, previous);
  }
}

void add_new_bests(Database& database, std::int64_t match_id, bool with_ranks, pb::Receipt& receipt) {
  for (Rows row = database.rows("SELECT * FROM records WHERE match_id = ? ORDER BY cost, seat", match_id);
       row.next();) {
    const std::int64_t leaderboard_id = row["leaderboard_id"].getInt64();
    const Run run{.match_id = match_id, .seat = row["seat"].getInt()};
    receipt.set_board_id(leaderboard_id);
    pb::Receipt::NewBest& best = *receipt.add_new_bests();
    best.set_seat(run.seat);
    best.set_score(row["score"].getInt64());
    if (!row["previous"].isNull()) best.set_previous(row["previous"].getInt64());
    if (!with_ranks) continue;
    const std::int64_t rank =
        rank_of(database, leaderboard_id, row["cost"].getInt64(), run, max_rank_in_receipt);
    if (rank <= max_rank_in_receipt) best.set_rank(rank);
  }
}

std::optional<std::int64_t> find_leaderboard(Database& database, const modes::Mode& mode,
                                             const modes::Rules& rules) {
  const auto level_hash =
      mode.needs_level() ? database.number("SELECT level_hash FROM levels WHERE name = ?", rules.level) : 0;
  return database.number(
      "SELECT id FROM leaderboards WHERE mode = ? AND rules_version = ? AND rules = ? AND level_hash = ?",
      mode.name, mode.leaderboards->since_version, variant_of(mode, rules).key, level_hash);
}

pb::Answer::BoardList leaderboard_list(Database& database) {
  pb::Answer::BoardList list;
  Rows row = database.rows("SELECT " + leaderboard_columns() + " FROM leaderboards" + leaderboard_order,
                           max_leaderboards_listed);
  while (row.next()) *list.add_boards() = leaderboard_in(row);
  return list;
}

std::optional<pb::Answer::Leaderboard> leaderboard(Database& database, std::int64_t leaderboard_id,
                                                   std::uint32_t skip, int rows,
                                                   std::optional<std::int64_t> asker_id) {
  Rows found =
      database.rows("SELECT " + leaderboard_columns() + " FROM leaderboards WHERE id = ?", leaderboard_id);
  if (!found.next()) return std::nullopt;
  pb::Answer::Leaderboard page;
  *page.mutable_board() = leaderboard_in(found);

  // The inner query skips along the index alone, so a far page joins no more rows than the first.
  Rows row = database.rows("SELECT " + record_columns +
                               " FROM (SELECT profile_id, leaderboard_id FROM records WHERE leaderboard_id = "
                               "? AND profile_id NOT IN" +
                               banned_profiles +
                               "  ORDER BY cost, match_id, seat LIMIT ? OFFSET ?)"
                               " CROSS JOIN records USING (profile_id, leaderboard_id)" +
                               record_joins + " ORDER BY cost, match_id, seat",
                           leaderboard_id, rows, skip);
  for (std::int64_t rank = skip; row.next();) *page.add_rows() = record_in(row, ++rank, asker_id);

  Rows own = database.rows("SELECT " + record_columns + " FROM records" + record_joins +
                               " WHERE profile_id = ? AND leaderboard_id = ?",
                           asker_id, leaderboard_id);
  if (own.next()) {
    const Run run{.match_id = own["match_id"].getInt64(), .seat = own["seat"].getInt()};
    *page.mutable_own() =
        record_in(own, rank_of(database, leaderboard_id, own["cost"].getInt64(), run, -1), asker_id);
  }
  return page;
}

void add_bests(Database& database, std::int64_t profile_id, pb::Answer::Profile& profile) {
  Rows row = database.rows(
      "SELECT " + leaderboard_columns() + ", " + record_columns + " FROM records" + record_joins +
          " CROSS JOIN leaderboards ON leaderboards.id = leaderboard_id WHERE profile_id = ?" +
          leaderboard_order,
      profile_id, max_leaderboards_listed);
  while (row.next()) {
    pb::Answer::Profile::Best& best = *profile.add_bests();
    *best.mutable_board() = leaderboard_in(row);
    *best.mutable_record() = record_in(row, 0, profile_id);
  }
}

}  // namespace stackrun::store
