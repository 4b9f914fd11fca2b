#include "server/store/replays.hpp"

#include <algorithm>
#include <array>

namespace stackrun::store {
namespace {

/// The most in one row and in one answer. A few answers must not congest a connection.
constexpr std::size_t part_bytes = 32 * 1024;

struct PartTable {
  std::string name;
  std::string key;
};
const PartTable replay_parts{"replay_parts", "match_id"};
const PartTable level_parts{"level_parts", "hash"};

/// A stretch of a replay file that is all in one table.
struct Stretch {
  const PartTable* table = &replay_parts;
  std::int64_t key = 0;
  std::size_t start = 0;
  std::size_t size = 0;
};

void write_parts(Database& database, const PartTable& table, std::int64_t key, std::size_t offset,
                 std::string_view bytes) {
  for (std::size_t start = 0; start < bytes.size(); start += part_bytes) {
    database.run("INSERT INTO " + table.name + " VALUES (?, ?, ?)", key, offset + start,
                 Blob{bytes.substr(start, part_bytes)});
  }
}

std::string read_parts(Database& database, const Stretch& stretch) {
  const std::string parts = " FROM " + stretch.table->name + " WHERE " + stretch.table->key + " = ?1";
  Rows row = database.rows("SELECT start, data" + parts + " AND start >= (SELECT max(start)" + parts +
                               " AND start <= ?2) AND start < ?3 ORDER BY start",
                           stretch.key, stretch.start, stretch.start + stretch.size);
  std::string bytes;
  while (row.next()) {
    bytes.append(row["data"].getString(), stretch.start + bytes.size() - row["start"].getInt64(),
                 stretch.size - bytes.size());
  }
  return bytes;
}

/// What comes before the level, the level, and the rest.
std::array<Stretch, 3> layout_of(Database& database, std::uint64_t match_id) {
  Rows row = database.rows(
      "SELECT id, replay_bytes, level_offset, replay_level, bytes FROM matches"
      " LEFT JOIN replay_levels ON replay_levels.hash = replay_level WHERE id = ?",
      match_id);
  if (!row.next()) return {};
  const auto size = [&](const char* column) { return static_cast<std::size_t>(row[column].getInt64()); };
  const std::int64_t id = row["id"].getInt64();
  return {{{&replay_parts, id, 0, size("level_offset")},
           {&level_parts, row["replay_level"].getInt64(), 0, size("bytes")},
           {&replay_parts, id, size("level_offset"), size("replay_bytes") - size("level_offset")}}};
}

}  // namespace

void write_replay_part(Database& database, std::int64_t match_id, const wire::RecordingPart& part) {
  write_parts(database, replay_parts, match_id, part.offset, part.bytes);
}

void write_replay_level(Database& database, const wire::EncodedLevel& level) {
  if (database.run("INSERT OR IGNORE INTO replay_levels VALUES (?, ?)", level.hash, level.bytes->size()) >
      0) {
    write_parts(database, level_parts, static_cast<std::int64_t>(level.hash), 0, *level.bytes);
  }
}

void delete_replay(Database& database, std::int64_t match_id) {
  database.run("DELETE FROM replay_parts WHERE match_id = ?", match_id);
  database.run("UPDATE matches SET replay_bytes = 0, replay_level = NULL, level_offset = 0 WHERE id = ?",
               match_id);
}

std::size_t replay_file_size(Database& database, std::uint64_t match_id) {
  const auto [head, level, rest] = layout_of(database, match_id);
  return head.size + level.size + rest.size;
}

std::string read_replay_file(Database& database, std::uint64_t match_id, std::size_t offset) {
  std::string bytes;
  for (Stretch stretch : layout_of(database, match_id)) {
    const std::size_t skipped = std::min(offset, stretch.size);
    offset -= skipped;
    stretch.start += skipped;
    stretch.size = std::min(stretch.size - skipped, part_bytes - bytes.size());
    if (stretch.size > 0) bytes += read_parts(database, stretch);
  }
  return bytes;
}

}  // namespace stackrun::store
