// Keeps the history and the replays within their limits: the least valuable go first, from whoever stores
// most.
#pragma once

#include "server/rooms/storage.hpp"
#include "server/store/database.hpp"
#include "server/store/options.hpp"

namespace stackrun::store {

bool is_minor(const rooms::PlayedMatch& match);
/// 16 bits of a hash of the payer's address: enough to tell payers apart, and too few to say who they are.
int payer_number(const rooms::PlayedMatch& match);

/// Spares the match that is being saved, whose receipt would otherwise be false.
void prune(Database& database, const Options& options, std::int64_t spared_id);

}  // namespace stackrun::store
