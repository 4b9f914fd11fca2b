// Replay files as the database holds them: in parts, and with each level stored once.
#pragma once

#include "common/wire/recording_part.hpp"
#include "server/store/database.hpp"

namespace stackrun::store {

/// Without its level. The match's row is left to the caller.
void write_replay_part(Database& database, std::int64_t match_id, const wire::RecordingPart& part);
/// Unless it is there already. It goes with the last replay that refers to it.
void write_replay_level(Database& database, const wire::EncodedLevel& level);

/// The match stays, without a replay.
void delete_replay(Database& database, std::int64_t match_id);

/// 0 if there is none.
std::size_t replay_file_size(Database& database, std::uint64_t match_id);
/// As much as fits one answer, from an offset within the file.
std::string read_replay_file(Database& database, std::uint64_t match_id, std::size_t offset);

}  // namespace stackrun::store
