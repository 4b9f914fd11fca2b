// Puts a played match in the database, with all that follows from it, and prunes the oldest.
#pragma once

#include "server/rooms/storage.hpp"
#include "server/store/database.hpp"
#include "server/store/options.hpp"

namespace stackrun::store {

/// False for a match that was stopped within seconds and before anybody had a result.
bool worth_keeping(const rooms::PlayedMatch& match);

/// Call it in a transaction. The receipt is true once that has been committed.
pb::Receipt save_match(Database& database, const Options& options, const rooms::PlayedMatch& match);

}  // namespace stackrun::store
