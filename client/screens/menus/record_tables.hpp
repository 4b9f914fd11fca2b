// A server's records, and the replays on this machine, as tables of text.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "proto/records.pb.h"

namespace stackrun::screens {

struct RecordTable {
  struct Column {
    std::string_view caption;
    float share = 0;  ///< Of the width.
  };
  struct Row {
    std::vector<std::string> cells;
    std::uint64_t replay_id = 0;  ///< 0 if the server has none.
    std::uint32_t seat = 0;
    std::filesystem::path file;  ///< Of a replay on this machine.
  };

  std::vector<Column> columns;
  std::string_view if_empty;
  std::vector<Row> rows;
  std::string summary;            ///< One line about the player.
  std::optional<pb::Query> more;  ///< Asks for the next page, if there may be one.
};

// `asked` is the query that was answered.
RecordTable bests_table(const pb::Query& asked, const pb::Answer& answer);
RecordTable history_table(const pb::Query& asked, const pb::Answer& answer);
RecordTable leaderboard_table(const pb::Query& asked, const pb::Answer& answer);
RecordTable ratings_table(const pb::Query& asked, const pb::Answer& answer);
RecordTable replays_table(const pb::Query& asked, const pb::Answer& answer);
/// Newest first.
RecordTable files_table(const std::filesystem::path& folder);

std::string leaderboard_title(const pb::Board& leaderboard);

}  // namespace stackrun::screens
