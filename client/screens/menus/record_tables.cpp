#include "client/screens/menus/record_tables.hpp"

#include <fmt/chrono.h>
#include <fmt/ranges.h>

#include "client/screens/shared/mode_icons.hpp"
#include "client/views/format.hpp"
#include "common/modes/catalog.hpp"

namespace stackrun::screens {
namespace {

constexpr int full_page = 50;
constexpr std::size_t max_listed_files = 300;

std::string format_date(std::int64_t unix_time) {
  constexpr std::int64_t end_of_year_2999 = 32503680000;
  const auto time = static_cast<std::time_t>(std::clamp<std::int64_t>(unix_time, 0, end_of_year_2999));
  return fmt::format("{:%Y-%m-%d %H:%M}", *std::localtime(&time));
}

std::string format_score(const std::string& mode_name, std::int64_t score) {
  const modes::Mode* mode = modes::find_mode(mode_name);
  return views::format_score(mode != nullptr ? mode->metric : modes::Metric::points, {.score = score});
}

std::string match_title(const pb::Answer::Replay& match) {
  return (match.ranked() ? "Ranked duel" : mode_title(match.mode())) +
         (match.level().empty() ? "" : " · " + match.level()) +
         (match.round() > 0 ? fmt::format(" · round {}", std::uint64_t{match.round()} + 1) : "");
}

std::string_view unfinished_label(const pb::Answer::Replay& match) {
  return match.running() ? "running" : "stopped";
}

std::string place_of(const pb::Answer::Profile::Match& played) {
  if (played.place() > 0) return views::format_place(static_cast<int>(played.place() % 1000));
  return std::string(played.match().finished() ? "no finish" : unfinished_label(played.match()));
}

std::string format_rating(const pb::Rating& rating) {
  return fmt::format("{} ± {}{}", rating.rating(), 2 * rating.deviation(),
                     rating.provisional() ? " (new)" : "");
}

std::string players_of(const pb::Answer::Replay& match) {
  const std::int64_t unnamed = std::int64_t{match.player_count()} - match.players_size();
  return fmt::format("{}{}", fmt::join(match.players(), ", "),
                     unnamed > 0 ? fmt::format(" and {} more", unnamed) : "");
}

std::string describe(const pb::Rating& rating) {
  return fmt::format("rating {}, number {} · {} won, {} lost", format_rating(rating), rating.rank(),
                     rating.wins(), rating.losses());
}

std::string describe(const pb::Answer::Profile& profile) {
  return fmt::format("{} · {} {} played{}", profile.name(), profile.matches_played(),
                     profile.matches_played() == 1 ? "match" : "matches",
                     profile.rating().rank() > 0 ? " · " + describe(profile.rating()) : "");
}

}  // namespace

std::string leaderboard_title(const pb::Board& leaderboard) {
  std::string title = mode_title(leaderboard.mode());
  for (const std::string& part :
       {leaderboard.level_title().empty() ? leaderboard.level() : leaderboard.level_title(),
        leaderboard.variant()}) {
    if (!part.empty()) title += " · " + part;
  }
  return leaderboard.retired() ? title + " (retired)" : title;
}

RecordTable bests_table(const pb::Query& /*asked*/, const pb::Answer& answer) {
  RecordTable table{{{"GAME", 0.58F}, {"BEST", 0.2F}, {"WHEN", 0.22F}},
                    "Finish a sprint, an ultra or a race to set a record."};
  if (answer.has_profile()) table.summary = describe(answer.profile());
  for (const pb::Answer::Profile::Best& best : answer.profile().bests()) {
    const pb::Record& record = best.record();
    table.rows.push_back({{leaderboard_title(best.board()), format_score(best.board().mode(), record.score()),
                           format_date(record.unix_time())},
                          record.replay_id(),
                          record.seat()});
  }
  return table;
}

RecordTable history_table(const pb::Query& asked, const pb::Answer& answer) {
  RecordTable table{{{"GAME", 0.25F},
                     {"PLAYERS", 0.3F},
                     {"PLACE", 0.09F},
                     {"SCORE", 0.11F},
                     {"RATING", 0.08F},
                     {"WHEN", 0.17F}},
                    "You have played no match here yet."};
  if (answer.has_profile()) table.summary = describe(answer.profile());
  for (const pb::Answer::Profile::Match& played : answer.profile().history()) {
    const pb::Answer::Replay& match = played.match();
    table.rows.push_back({{match_title(match), players_of(match), place_of(played),
                           played.has_score() ? format_score(match.mode(), played.score()) : "",
                           played.has_rating_change() ? fmt::format("{:+}", played.rating_change()) : "",
                           format_date(match.unix_time())},
                          played.has_replay() ? match.id() : 0,
                          played.seat()});
    if (table.rows.size() == full_page)
      table.more.emplace(asked).mutable_profile()->set_before_id(match.id());
  }
  return table;
}

RecordTable leaderboard_table(const pb::Query& asked, const pb::Answer& answer) {
  RecordTable table{{{"RANK", 0.1F}, {"PLAYER", 0.48F}, {"BEST", 0.2F}, {"WHEN", 0.22F}},
                    "Nobody has set a record yet."};
  const pb::Answer::Leaderboard& leaderboard = answer.leaderboard();
  for (const pb::Record& record : leaderboard.rows()) {
    table.rows.push_back(
        {{std::to_string(record.rank()), record.name(),
          format_score(leaderboard.board().mode(), record.score()), format_date(record.unix_time())},
         record.replay_id(),
         record.seat()});
  }
  if (leaderboard.has_own()) {
    table.summary = fmt::format("You are number {}, with {}.", leaderboard.own().rank(),
                                format_score(leaderboard.board().mode(), leaderboard.own().score()));
  }
  if (table.rows.size() == full_page) {
    table.more.emplace(asked).mutable_leaderboard()->set_skip(asked.leaderboard().skip() + full_page);
  }
  return table;
}

RecordTable ratings_table(const pb::Query& asked, const pb::Answer& answer) {
  RecordTable table{
      {{"RANK", 0.1F}, {"PLAYER", 0.4F}, {"RATING", 0.2F}, {"WON", 0.1F}, {"LOST", 0.1F}, {"DRAWN", 0.1F}},
      "Nobody has played a ranked duel here yet."};
  for (const pb::Rating& rating : answer.ratings().rows()) {
    table.rows.push_back(
        {{std::to_string(rating.rank()), rating.name(), format_rating(rating), std::to_string(rating.wins()),
          std::to_string(rating.losses()), std::to_string(rating.draws())}});
  }
  if (answer.ratings().has_own()) table.summary = "You have " + describe(answer.ratings().own());
  if (table.rows.size() == full_page)
    table.more.emplace(asked).mutable_ratings()->set_skip(asked.ratings().skip() + full_page);
  return table;
}

RecordTable replays_table(const pb::Query& asked, const pb::Answer& answer) {
  RecordTable table{{{"GAME", 0.28F}, {"PLAYERS", 0.37F}, {"LENGTH", 0.18F}, {"WHEN", 0.17F}},
                    "No match has been recorded yet."};
  for (const pb::Answer::Replay& match : answer.replay_list().replays()) {
    // In whole seconds, so that it is not taken for a run's time.
    const std::string length = views::format_seconds(static_cast<int>(match.ticks() % (1 << 30))) +
                               (match.finished() ? "" : fmt::format(", {}", unfinished_label(match)));
    table.rows.push_back(
        {{match_title(match), players_of(match), length, format_date(match.unix_time())}, match.id()});
    if (table.rows.size() == full_page)
      table.more.emplace(asked).mutable_replay_list()->set_before_id(match.id());
  }
  return table;
}

RecordTable files_table(const std::filesystem::path& folder) {
  RecordTable table{{{"FILE", 0.8F}, {"SIZE", 0.2F}},
                    "Choose Save while you watch a replay, and it is kept here."};
  table.summary = folder.string();
  std::vector<std::pair<std::filesystem::file_time_type, std::filesystem::path>> files;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    if (entry.is_regular_file(error)) files.emplace_back(entry.last_write_time(error), entry.path());
  }
  std::ranges::sort(files, std::greater());
  files.resize(std::min(files.size(), max_listed_files));
  for (const auto& [time, file] : files) {
    table.rows.push_back(
        {.cells = {file.filename().string(), fmt::format("{} kB", (file_size(file, error) + 999) / 1000)},
         .file = file});
  }
  return table;
}

}  // namespace stackrun::screens
