// Which identity each key plays as. A profile's identity is its first key's fingerprint, and never changes.
#pragma once

#include <mutex>
#include <unordered_set>
#include <vector>

#include "server/store/database.hpp"

namespace stackrun::store {

inline constexpr int max_devices = 8;

struct Device {
  std::string key;
  std::string identity;
  std::string asked_name;
};

/// Nothing for a key that plays as itself and alone.
std::optional<Device> find_device(Database& database, const std::string& key);
std::string identity_of_key(Database& database, const std::string& key);
int device_count(Database& database, const std::string& identity);
void write_device(Database& database, const Device& device);

/// Makes all the identity's keys but `kept_key` newcomers, and gives them.
std::vector<std::string> release_devices(Database& database, const std::string& identity,
                                         const std::string& kept_key);
/// For an identity whose profile has been deleted. Under a ban or a mute its keys stay together.
void forget_devices(Database& database, const std::string& identity);

/// The keys that may play as another identity, kept in memory for when the database cannot say which. Any
/// thread may use it.
class PairedKeys {
 public:
  void load(Database& database);
  void add(const std::string& key);
  bool may_contain(const std::string& key) const;

 private:
  mutable std::mutex mutex_;
  std::unordered_set<std::size_t> hashes_;
};

}  // namespace stackrun::store
