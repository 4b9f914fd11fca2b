#include "server/store/profiles.hpp"

#include <map>

#include "server/rooms/names.hpp"
#include "server/store/devices.hpp"
#include "server/store/name_keys.hpp"

namespace stackrun::store {
namespace {

constexpr std::int64_t absence_before_eviction_s = 30 * seconds_per_day;
constexpr const char* default_name = "Player";

bool make_space(Database& database, const Options& options) {
  if (database.number("SELECT profiles FROM totals") < options.max_profiles) return true;
  const auto unused = database.number(
      "SELECT id FROM profiles WHERE permanent = 0 AND last_seen < ? ORDER BY last_seen LIMIT 1",
      options.unix_time() - absence_before_eviction_s);
  if (unused) remove_profile(database, *unused);
  return unused.has_value();
}

std::string with_id(const Profile& profile, const std::string& name) {
  return rooms::numbered_name(name, std::to_string(profile.id));
}

/// A numbered name needs none, since nobody can take one that looks like it.
void add_keys(Database& database, std::int64_t profile_id, const std::string& name) {
  if (rooms::plain_name(name) != name) return;
  for (const std::string& key : name_keys(name)) {
    database.run("INSERT INTO name_keys VALUES (?, ?)", key, profile_id);
  }
}

void set_name(Database& database, std::int64_t profile_id, const std::string& name) {
  database.run("UPDATE profiles SET name = ? WHERE id = ?", name, profile_id);
  database.run("DELETE FROM name_keys WHERE profile_id = ?", profile_id);
  add_keys(database, profile_id, name);
}

bool is_free(Database& database, const std::string& name, std::int64_t asker_id) {
  return !is_reserved(name) && std::ranges::none_of(name_keys(name), [&](const std::string& key) {
    return database.number("SELECT 1 FROM name_keys WHERE key = ? AND profile_id != ?", key, asker_id)
        .has_value();
  });
}

bool was_removed(Database& database, const Profile& profile, const std::string& name) {
  for (Rows row = database.rows("SELECT name FROM removed_names WHERE profile_id = ?", profile.id);
       row.next();) {
    const std::string removed = row["name"].getString();
    // A long name is cut when it gets a number.
    if (look_alike(name, rooms::plain_name(removed)) || look_alike(with_id(profile, name), removed))
      return true;
  }
  return false;
}

}  // namespace

std::optional<Profile> find_profile(Database& database, const std::string& identity) {
  Rows row = database.rows("SELECT * FROM profiles WHERE identity = ?", identity);
  if (!row.next()) return std::nullopt;
  return Profile{.id = row["id"].getInt64(),
                 .name = row["name"].getString(),
                 .first_seen = row["first_seen"].getInt64(),
                 .last_seen = row["last_seen"].getInt64(),
                 .matches_played = row["matches_played"].getInt64()};
}

std::string current_identity(Database& database, const std::string& identity) {
  const std::optional<Device> device = find_device(database, identity);
  return device && !find_profile(database, identity) ? device->identity : identity;
}

void remove_profile(Database& database, std::int64_t id) {
  std::string identity;
  for (Rows row = database.rows("DELETE FROM profiles WHERE id = ? RETURNING identity", id); row.next();)
    identity = row["identity"].getString();
  forget_devices(database, identity);
}

std::vector<std::string> identities_named(Database& database, const std::string& name) {
  std::map<std::int64_t, std::string> by_id;
  for (const std::string& key : name_keys(name)) {
    Rows row = database.rows(
        "SELECT * FROM profiles WHERE id = ? OR id IN (SELECT profile_id FROM name_keys WHERE key = ?)",
        name.substr(name.rfind('#') + 1), key);
    while (row.next()) {
      if (look_alike(row["name"].getString(), name))
        by_id[row["id"].getInt64()] = row["identity"].getString();
    }
  }
  std::vector<std::string> identities;
  identities.reserve(by_id.size());
  for (const auto& [id, identity] : by_id) identities.push_back(identity);
  return identities;
}

std::string visible_name(const std::string& name) { return is_blank(name) ? default_name : name; }

std::optional<std::string> free_name(Database& database, const std::string& name) {
  const std::string visible = visible_name(name);
  return is_free(database, visible, 0) ? std::optional(visible) : std::nullopt;
}

std::string name_for(Database& database, const Profile& profile, const std::string& name) {
  // Also if it could not be taken today.
  if (profile.name == name) return name;
  const std::string visible = visible_name(name);
  if (was_removed(database, profile, name) || was_removed(database, profile, visible)) {
    return with_id(profile, default_name);
  }
  return is_free(database, visible, profile.id) ? visible : with_id(profile, visible);
}

std::optional<Profile> register_profile(Database& database, const Options& options,
                                        const std::string& identity, const std::string& name) {
  const std::int64_t now = options.unix_time();
  std::optional<Profile> profile = find_profile(database, identity);
  if (!profile) {
    if (!make_space(database, options)) return std::nullopt;
    database.run("INSERT INTO profiles (identity, name, first_seen, last_seen) VALUES (?1, '', ?2, ?2)",
                 identity, now);
    profile = Profile{.id = database.connection().getLastInsertRowid(), .first_seen = now};
  }
  profile->last_seen = now;
  database.run("UPDATE profiles SET last_seen = ? WHERE id = ?", now, profile->id);
  if (const std::string given = name_for(database, *profile, name); given != profile->name) {
    profile->name = given;
    set_name(database, profile->id, given);
  }
  return profile;
}

std::string withdraw_name(Database& database, const Profile& profile) {
  std::string name = with_id(profile, default_name);
  database.run("INSERT OR IGNORE INTO removed_names VALUES (?, ?)", profile.id, profile.name);
  set_name(database, profile.id, name);
  return name;
}

void refresh_name_keys(Database& database) {
  if (database.number("SELECT 1 FROM name_key_version WHERE unicode = ?", unicode_version())) return;
  database.transact([&] {
    database.run("DELETE FROM name_keys");
    for (Rows row = database.rows("SELECT id, name FROM profiles"); row.next();) {
      add_keys(database, row["id"].getInt64(), row["name"].getString());
    }
    database.run("DELETE FROM name_key_version");
    database.run("INSERT INTO name_key_version VALUES (?)", unicode_version());
  });
}

}  // namespace stackrun::store
