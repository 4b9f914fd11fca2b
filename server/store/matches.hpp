// Puts a match in the database as it now stands, with all that follows from it.
#pragma once

#include "server/rooms/storage.hpp"
#include "server/store/database.hpp"
#include "server/store/options.hpp"
#include "server/store/unsaved_parts.hpp"

namespace stackrun::store {

/// False for a match that was stopped within seconds, before anybody had a result or any of it was stored.
bool worth_keeping(const rooms::PlayedMatch& match);

/// `parts` stands in for `match.replay`, and ends with it. Those that continue the stored replay are
/// appended. Call it in a transaction. The receipt is true once that has been committed.
pb::Receipt save_match(Database& database, const Options& options, const rooms::PlayedMatch& match,
                       const PartList& parts);

/// For running matches whose end will never be saved.
void stop_match(Database& database, const MatchKey& match);
void stop_all_matches(Database& database);

}  // namespace stackrun::store
