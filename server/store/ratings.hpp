// The ratings of those who have played ranked duels.
#pragma once

#include <array>

#include "proto/records.pb.h"
#include "server/store/database.hpp"

namespace stackrun::store {

/// The starting rating, for a profile that has none yet.
int stored_rating(Database& database, std::int64_t profile_id);

/// Moves both ratings. The lower place wins, and equal places draw.
void rate_duel(Database& database, const std::array<std::int64_t, 2>& profile_ids,
               const std::array<int, 2>& places, std::int64_t unix_time);

/// With its rank. Nothing before the profile's first duel.
std::optional<pb::Rating> rating_row(Database& database, std::int64_t profile_id, std::int64_t unix_time);

pb::Answer::Ratings rating_page(Database& database, std::uint32_t skip, int rows, std::int64_t unix_time);

}  // namespace stackrun::store
