// A server's records, and the replays on this machine, as tables of text.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "proto/records.pb.h"

namespace stackrun::screens {

struct Table {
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
Table bests_table(const pb::Query& asked, const pb::Answer& answer);
Table history_table(const pb::Query& asked, const pb::Answer& answer);
Table leaderboard_table(const pb::Query& asked, const pb::Answer& answer);
Table ratings_table(const pb::Query& asked, const pb::Answer& answer);
Table replays_table(const pb::Query& asked, const pb::Answer& answer);
/// Newest first.
Table files_table(const std::filesystem::path& folder);

std::string board_title(const pb::Board& board);

}  // namespace stackrun::screens
