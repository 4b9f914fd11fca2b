// Bans and mutes. A copy is kept in memory, so that they hold even while the database fails.
#pragma once

#include <map>
#include <mutex>
#include <tuple>
#include <vector>

#include "server/rooms/storage.hpp"
#include "server/store/database.hpp"
#include "server/store/sanction.hpp"

namespace stackrun::store {

/// An SQL list of the ids of the profiles whose identity is under a ban. To count without them, count all
/// rows and subtract theirs, which is three times as quick as testing each row.
inline const std::string banned_profiles =
    " (SELECT id FROM sanctions CROSS JOIN profiles ON identity = subject"
    " WHERE penalty = 0 AND subject_kind = 0 AND (until IS NULL OR until > unix_time_now())) ";

/// Stores the sanction on the target, or that there is none. Those that have run out are deleted.
void write_sanction(Database& database, const Target& target, const std::optional<Sanction>& sanction);
std::vector<Sanction> read_sanctions(Database& database);

/// Any thread may call it.
class SanctionList {
 public:
  void replace(const Target& target, std::optional<Sanction> sanction);
  std::optional<Sanction> find(const Target& target, std::int64_t unix_time) const;
  std::vector<Sanction> in_force(std::int64_t unix_time) const;
  /// With only `refusal` and `muted` filled in. A newcomer is whoever has no profile.
  rooms::SignInResult check(const rooms::SignInRequest& request, bool newcomer, std::int64_t unix_time) const;

 private:
  mutable std::mutex mutex_;
  std::map<std::tuple<Penalty, By, std::string>, Sanction> sanctions_;
};

}  // namespace stackrun::store
