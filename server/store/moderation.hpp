// What the operator can take from a profile.
#pragma once

#include <map>
#include <mutex>

#include "server/rooms/storage.hpp"
#include "server/store/profiles.hpp"

namespace stackrun::store {

/// What an erased profile is called in others' history.
inline constexpr const char* erased_name = "(erased)";

// Call these in a transaction. `Store` says what each does and gives.
int delete_records(Database& database, const Profile& profile, std::optional<std::int64_t> leaderboard_id);
bool delete_rating(Database& database, const Profile& profile);
std::string delete_name(Database& database, const Profile& profile);
int delete_profile(Database& database, const Profile& profile);
int delete_guest(Database& database, const std::string& name);

/// Keeps a series that was already running from storing a removed name or an erased profile again. Any thread
/// may call it.
class Redactions {
 public:
  struct Redaction {
    std::string name;  ///< The new one.
    bool erased = false;
    std::uint64_t first_unaffected_series_id = 0;
  };

  void add(const std::string& identity, Redaction redaction);
  void apply(rooms::Series& series) const;
  void apply(rooms::PlayedMatch& match) const;

 private:
  std::optional<Redaction> find(const std::string& identity, const rooms::Series& series) const;

  mutable std::mutex mutex_;
  std::map<std::string, Redaction> by_identity_;
};

}  // namespace stackrun::store
