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

void write_sanction(Database& database, const Sanction& sanction);
/// Gives whether one was in force. Those that have run out are deleted too.
bool erase_sanction(Database& database, const Target& target, std::int64_t unix_time);
std::vector<Sanction> read_sanctions(Database& database);

/// Any thread may call it.
class SanctionList {
 public:
  void assign(const std::vector<Sanction>& sanctions);
  std::vector<Sanction> in_force(std::int64_t unix_time) const;
  /// With only `refusal` and `muted` filled in.
  rooms::SignInResult check(const rooms::SignInRequest& request, std::int64_t unix_time) const;

 private:
  mutable std::mutex mutex_;
  std::map<std::tuple<Penalty, By, std::string>, Sanction> sanctions_;
};

}  // namespace stackrun::store
