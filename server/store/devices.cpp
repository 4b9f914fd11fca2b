#include "server/store/devices.hpp"

namespace stackrun::store {
namespace {

bool has_stored_sanction(Database& database, const std::string& identity) {
  return database
      .number(
          "SELECT 1 FROM sanctions WHERE penalty IN (0, 1) AND subject_kind = 0 AND subject = ?"
          " AND (until IS NULL OR until > unix_time_now())",
          identity)
      .has_value();
}

bool has_profile(Database& database, const std::string& identity) {
  return database.number("SELECT 1 FROM profiles WHERE identity = ?", identity).has_value();
}

}  // namespace

std::optional<Device> find_device(Database& database, const std::string& key) {
  Rows row = database.rows("SELECT * FROM devices WHERE key = ?", key);
  if (!row.next()) return std::nullopt;
  return Device{key, row["identity"].getString(), row["asked_name"].getString()};
}

std::string identity_of_key(Database& database, const std::string& key) {
  const std::optional<Device> device = find_device(database, key);
  return device ? device->identity : key;
}

int device_count(Database& database, const std::string& identity) {
  return static_cast<int>(
      database.number("SELECT max(count(*), 1) FROM devices WHERE identity = ?", identity).value());
}

void write_device(Database& database, const Device& device) {
  database.run("REPLACE INTO devices VALUES (?, ?, ?)", device.key, device.identity, device.asked_name);
}

std::vector<std::string> release_devices(Database& database, const std::string& identity,
                                         const std::string& kept_key) {
  std::vector<std::string> keys;
  for (Rows row = database.rows("DELETE FROM devices WHERE identity = ? AND key != ? RETURNING key", identity,
                                kept_key);
       row.next();) {
    keys.push_back(row["key"].getString());
  }
  for (const std::string& key : keys) {
    // A key whose fingerprint is still others' identity gets one that no key has.
    if (has_profile(database, key) || database.number("SELECT 1 FROM devices WHERE identity = ?", key))
      database.run("INSERT INTO devices VALUES (?, lower(hex(randomblob(32))), '')", key);
  }
  return keys;
}

void forget_devices(Database& database, const std::string& identity) {
  if (has_stored_sanction(database, identity)) {
    database.run("UPDATE devices SET asked_name = '' WHERE identity = ?", identity);
    return;
  }
  release_devices(database, identity, "");
  // Its first key may have had a row only to keep it out of the profile.
  const std::optional<Device> first = find_device(database, identity);
  if (first && !has_profile(database, first->identity) && !has_stored_sanction(database, first->identity))
    database.run("DELETE FROM devices WHERE key = ?", identity);
}

void PairedKeys::load(Database& database) {
  for (Rows row = database.rows("SELECT key FROM devices"); row.next();) add(row["key"].getString());
}

void PairedKeys::add(const std::string& key) {
  const std::lock_guard lock(mutex_);
  hashes_.insert(std::hash<std::string>{}(key));
}

bool PairedKeys::may_contain(const std::string& key) const {
  const std::lock_guard lock(mutex_);
  return hashes_.contains(std::hash<std::string>{}(key));
}

}  // namespace stackrun::store
