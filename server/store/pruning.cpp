#include "server/store/pruning.hpp"

#include <fmt/format.h>

#include "common/core/flatten.hpp"
#include "server/store/replays.hpp"

namespace stackrun::store {
namespace {

constexpr int min_major_ticks = 15 * ticks_per_second;
constexpr int minor_share_percent = 5;
/// A limit that was lowered is reached over many saves, rather than in one long one.
constexpr int max_prunings_per_save = 1000;

/// The queries for one limit.
struct Measure {
  Measure(const char* total, const char* unit, const char* index, const char* condition)
      : totals(fmt::format("SELECT {} AS total, minor_{} AS minor FROM totals", total, unit)),
        // Two, because the first may hold nothing but the match that is spared.
        top_payers(fmt::format("SELECT payer FROM holdings WHERE minor = ? ORDER BY {} DESC LIMIT 2", unit)),
        oldest(fmt::format("SELECT id FROM matches INDEXED BY {} WHERE minor = ? AND payer = ? AND pins = 0"
                           " AND running = 0 AND {} AND id != ? ORDER BY id LIMIT 1",
                           index, condition)) {}

  std::string totals;
  std::string top_payers;
  std::string oldest;
};

/// Nothing if the limit is kept, or if nothing can go.
std::optional<std::int64_t> next_to_go(Database& database, const Measure& measure, std::int64_t limit,
                                       std::int64_t spared_id) {
  Rows sums = database.rows(measure.totals);
  sums.next();
  if (sums["total"].getInt64() <= limit) return std::nullopt;
  const bool minor_first = sums["minor"].getInt64() > limit / (100 / minor_share_percent);
  for (const bool minor : {minor_first, !minor_first}) {
    for (Rows row = database.rows(measure.top_payers, minor); row.next();) {
      if (const auto id = database.number(measure.oldest, minor, row["payer"].getInt(), spared_id)) return id;
    }
  }
  return std::nullopt;
}

}  // namespace

bool is_minor(const rooms::PlayedMatch& match) { return match.ticks < min_major_ticks || !match.had_input; }

int payer_number(const rooms::PlayedMatch& match) {
  return match.payer ? static_cast<std::uint16_t>(hash_bytes(match.payer->address())) : 0;
}

void prune(Database& database, const Options& options, std::int64_t spared_id) {
  static const Measure matches("prunable_matches", "matches", "prunable_matches", "1");
  static const Measure replays("replay_bytes", "bytes", "prunable_replays", "replay_bytes > 0");
  for (int count = 0; count < max_prunings_per_save; ++count) {
    if (const auto match = next_to_go(database, matches, options.max_matches, spared_id)) {
      database.run("DELETE FROM matches WHERE id = ?", match);
    } else if (const auto replay = next_to_go(database, replays, options.replay_budget_bytes, spared_id)) {
      delete_replay(database, *replay);
    } else {
      break;
    }
  }
}

}  // namespace stackrun::store
