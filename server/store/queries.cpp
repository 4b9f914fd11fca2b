#include "server/store/queries.hpp"

#include <limits>
#include <sstream>

#include "common/modes/catalog.hpp"
#include "common/wire/convert.hpp"
#include "common/wire/protocol.hpp"
#include "server/rooms/refusal.hpp"
#include "server/store/glicko.hpp"
#include "server/store/leaderboards.hpp"
#include "server/store/pairing.hpp"
#include "server/store/profiles.hpp"
#include "server/store/ratings.hpp"
#include "server/store/replays.hpp"
#include "server/store/series.hpp"

namespace stackrun::store {
namespace {

using rooms::Refusal;

constexpr int page_rows = 50;
/// How many of a player's matches are searched for a page of replays that have not been pruned.
constexpr int max_matches_searched = 2000;

std::int64_t upper_bound_of(std::uint64_t before_id) {
  constexpr std::uint64_t greatest = std::numeric_limits<std::int64_t>::max();
  return static_cast<std::int64_t>(before_id == 0 ? greatest : std::min(before_id, greatest));
}

pb::Answer::Replay match_in(const Rows& row) {
  pb::Answer::Replay match;
  match.set_id(row["id"].getInt64());
  match.set_mode(row["mode"].getString());
  match.set_level(row["level"].getString());
  std::istringstream names(row["players"].getString());
  for (std::string name; std::getline(names, name);) match.add_players(name);
  match.set_player_count(row["player_count"].getUInt());
  match.set_unix_time(row["unix_time"].getInt64());
  match.set_ticks(row["ticks"].getUInt());
  match.set_finished(row["finished"].getInt() != 0);
  match.set_ranked(row["ranked"].getInt() != 0);
  match.set_series_id(row["series_id"].getInt64());
  match.set_round(row["round"].getUInt());
  match.set_running(row["running"].getInt() != 0);
  return match;
}

pb::Answer::ReplayList replay_list(Database& database, const pb::Query::ReplayList& query,
                                   std::optional<std::int64_t> asker_id) {
  const std::int64_t before = upper_bound_of(query.before_id());
  Rows row = query.own()
                 ? database.rows(
                       "SELECT * FROM matches WHERE replay_bytes > 0 AND id IN (SELECT match_id FROM seats"
                       "  WHERE profile_id = ? AND match_id < ? ORDER BY match_id DESC LIMIT ?)"
                       " ORDER BY id DESC LIMIT ?",
                       asker_id, before, max_matches_searched, page_rows)
                 : database.rows(
                       "SELECT * FROM matches INDEXED BY listed_replays"
                       " WHERE replay_bytes > 0 AND unlisted = 0 AND id < ? ORDER BY id DESC LIMIT ?",
                       before, page_rows);
  pb::Answer::ReplayList list;
  while (row.next()) *list.add_replays() = match_in(row);
  return list;
}

pb::Answer::ReplayPart replay_part(Database& database, const pb::Query::ReplayPart& query) {
  const std::uint64_t total_size = replay_file_size(database, query.id());
  if (total_size == 0) throw Refusal("The server has no such replay; it may have been deleted to make room.");
  if (query.offset() >= total_size) throw Refusal("The replay is not that long.");
  pb::Answer::ReplayPart part;
  part.set_id(query.id());
  part.set_offset(query.offset());
  part.set_total_size(total_size);
  part.set_data(read_replay_file(database, query.id(), query.offset()));
  return part;
}

pb::Answer::Leaderboard leaderboard_page(Database& database, const pb::Query::Leaderboard& query,
                                         std::optional<std::int64_t> asker_id) {
  auto id = static_cast<std::int64_t>(query.board_id());
  if (id == 0) {
    const modes::Mode& mode = wire::decode_mode(query.mode());
    if (!mode.leaderboards) throw Refusal(std::string(mode.title) + " has no leaderboard.");
    const auto found = find_leaderboard(database, mode, wire::decode(query.rules()));
    if (!found) {
      pb::Answer::Leaderboard empty;
      empty.mutable_board()->set_mode(query.mode());
      empty.mutable_board()->set_level(mode.needs_level() ? query.rules().level() : "");
      empty.mutable_board()->set_rules_version(mode.leaderboards->since_version);
      return empty;
    }
    id = *found;
  }
  auto page = leaderboard(database, id, query.skip(), page_rows, asker_id);
  if (!page) throw Refusal("The server has no such leaderboard.");
  return std::move(*page);
}

pb::Answer::Series series_page(Database& database, const pb::Query::Series& query) {
  std::optional<pb::Answer::Series> series = find_series(database, query.id());
  if (!series) throw Refusal("The server has no such series; it may have been deleted to make room.");
  Rows row = database.rows(
      "SELECT * FROM (SELECT * FROM matches WHERE series_id = ? ORDER BY id DESC LIMIT ?) ORDER BY id",
      query.id(), page_rows);
  while (row.next()) *series->add_rounds() = match_in(row);
  return *std::move(series);
}

pb::Answer::Ratings ratings(Database& database, const pb::Query::Ratings& query,
                            std::optional<std::int64_t> asker_id, std::int64_t unix_time) {
  pb::Answer::Ratings page = rating_page(database, query.skip(), page_rows, unix_time);
  if (const auto own = asker_id ? rating_row(database, *asker_id, unix_time) : std::nullopt) {
    *page.mutable_own() = *own;
  }
  return page;
}

bool is_timed(const std::string& mode_name) {
  const modes::Mode* mode = modes::find_mode(mode_name);
  return mode != nullptr && mode->metric == modes::Metric::time_ticks;
}

pb::Answer::Profile profile_page(Database& database, const pb::Query::Profile& query, const Profile& profile,
                                 std::int64_t unix_time) {
  pb::Answer::Profile page;
  page.set_name(profile.name);
  page.set_first_seen_unix_time(profile.first_seen);
  page.set_matches_played(profile.matches_played);
  pb::Rating unrated;
  unrated.set_name(profile.name);
  unrated.set_rating(static_cast<int>(Skill{}.rating));
  unrated.set_deviation(static_cast<int>(Skill{}.deviation));
  unrated.set_provisional(true);
  *page.mutable_rating() = rating_row(database, profile.id, unix_time).value_or(unrated);
  add_bests(database, profile.id, page);

  Rows row = database.rows(
      "SELECT * FROM seats CROSS JOIN matches ON id = match_id WHERE profile_id = ? AND match_id < ?"
      " ORDER BY match_id DESC LIMIT ?",
      profile.id, upper_bound_of(query.before_id()), page_rows);
  while (row.next()) {
    pb::Answer::Profile::Match& entry = *page.add_history();
    *entry.mutable_match() = match_in(row);
    entry.set_has_replay(row["replay_bytes"].getInt64() > 0);
    entry.set_seat(row["seat"].getUInt());
    if (!row["score"].isNull() || !is_timed(entry.match().mode())) entry.set_place(row["place"].getUInt());
    if (!row["score"].isNull()) entry.set_score(row["score"].getInt64());
    if (!row["rating_change"].isNull()) entry.set_rating_change(row["rating_change"].getInt());
  }
  return page;
}

}  // namespace

pb::Answer failed_answer(const std::string& reason) {
  pb::Answer answer;
  answer.set_failure(reason);
  return answer;
}

pb::Answer answer_query(Database& database, const pb::Query& query, const std::string& identity,
                        std::int64_t unix_time) {
  const std::optional<Profile> asker = find_profile(database, identity);
  const auto asker_id = asker ? std::optional(asker->id) : std::nullopt;
  pb::Answer answer;
  try {
    switch (query.body_case()) {
      case pb::Query::kReplayList:
        *answer.mutable_replay_list() = replay_list(database, query.replay_list(), asker_id);
        break;
      case pb::Query::kReplayPart:
        *answer.mutable_replay_part() = replay_part(database, query.replay_part());
        break;
      case pb::Query::kBoardList: *answer.mutable_board_list() = leaderboard_list(database); break;
      case pb::Query::kLeaderboard:
        *answer.mutable_leaderboard() = leaderboard_page(database, query.leaderboard(), asker_id);
        break;
      case pb::Query::kRatings:
        *answer.mutable_ratings() = ratings(database, query.ratings(), asker_id, unix_time);
        break;
      case pb::Query::kProfile:
        if (!asker) return failed_answer("You have no profile on this server.");
        *answer.mutable_profile() = profile_page(database, query.profile(), *asker, unix_time);
        break;
      case pb::Query::kSeries: *answer.mutable_series() = series_page(database, query.series()); break;
      case pb::Query::kDevices: *answer.mutable_devices() = describe_devices(database, identity); break;
      case pb::Query::kPairingCode:
      case pb::Query::kPair:
      case pb::Query::kRemoveOtherDevices:
      case pb::Query::BODY_NOT_SET: return failed_answer("The server does not know that kind of question.");
    }
  } catch (const Refusal& refusal) {
    return failed_answer(refusal.what());
  } catch (const wire::ProtocolError& error) {
    return failed_answer(error.what());
  }
  return answer;
}

}  // namespace stackrun::store
