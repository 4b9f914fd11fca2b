// Stores a series' standings, and moves ratings when a rated one finishes.
#pragma once

#include "proto/records.pb.h"
#include "server/rooms/series.hpp"
#include "server/store/database.hpp"

namespace stackrun::store {

/// Writes the series as it now stands, in place of what was stored of it. Call it in a transaction.
void save_series(Database& database, const rooms::Series& series);

/// If the series is rated and finished, and between two profiles who both played, moves both ratings, once.
/// The changes go into the receipt, and into both histories at the series' last stored round.
void rate_series(Database& database, const rooms::Series& series, std::int64_t unix_time,
                 pb::Receipt& receipt);

/// For a series that finished after its last round was saved.
pb::Receipt save_forfeit(Database& database, const rooms::Series& series, std::int64_t unix_time);

/// Without its rounds. Nothing if there is no such series.
std::optional<pb::Answer::Series> find_series(Database& database, std::uint64_t id);

}  // namespace stackrun::store
