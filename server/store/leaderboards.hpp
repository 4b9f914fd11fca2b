// Leaderboards: which results compete with each other, and each profile's best among them.
#pragma once

#include <span>

#include "common/modes/mode.hpp"
#include "proto/records.pb.h"
#include "server/store/database.hpp"
#include "server/store/options.hpp"

namespace stackrun::store {

/// One seat's result in a stored match.
struct Run {
  std::int64_t profile_id = 0;
  std::int64_t match_id = 0;
  int seat = 0;
  std::int64_t score = 0;
};

/// Makes the leaderboards of this version of the level the ones that its name stands for.
void note_level(Database& database, const platformer::Level& level);

/// What a score is multiplied by so that less is better.
inline int cost_sign(const modes::Mode& mode) { return mode.metric == modes::Metric::time_ticks ? 1 : -1; }

/// Adds the runs that are personal bests to their leaderboard.
void enter_runs(Database& database, const Options& options, const modes::Setup& setup,
                std::span<const Run> runs);

/// Tells the records that the match holds, each with the best from before the match.
void add_new_bests(Database& database, std::int64_t match_id, bool with_ranks, pb::Receipt& receipt);

/// The leaderboard that takes today's runs, if anybody has a record on it.
std::optional<std::int64_t> find_leaderboard(Database& database, const modes::Mode& mode,
                                             const modes::Rules& rules);

pb::Answer::BoardList leaderboard_list(Database& database);

/// Nothing if there is no such leaderboard.
std::optional<pb::Answer::Leaderboard> leaderboard(Database& database, std::int64_t leaderboard_id,
                                                   std::uint32_t skip, int rows,
                                                   std::optional<std::int64_t> asker_id);

void add_bests(Database& database, std::int64_t profile_id, pb::Answer::Profile& profile);

}  // namespace stackrun::store
