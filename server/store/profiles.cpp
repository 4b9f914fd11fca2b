#include "server/store/profiles.hpp"

#include "server/rooms/names.hpp"

namespace stackrun::store {
namespace {

constexpr std::int64_t absence_before_eviction_s = 30 * seconds_per_day;
/// Also finds a key that a line feed and an id follow, as schema.cpp gives to profiles that share one.
const std::string has_key = "name_key BETWEEN ?1 AND ?1 || char(11)";

bool make_space(Database& database, const Options& options) {
  return database.number("SELECT profiles FROM totals") < options.max_profiles ||
         database.run(
             "DELETE FROM profiles WHERE id ="
             " (SELECT id FROM profiles WHERE permanent = 0 AND last_seen < ? ORDER BY last_seen LIMIT 1)",
             options.unix_time() - absence_before_eviction_s) > 0;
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

std::optional<std::string> identity_named(Database& database, const std::string& name) {
  const std::string key = rooms::name_key(name);
  const std::string number = name.substr(name.rfind('#') + 1);
  std::vector<std::string> alike;
  Rows row =
      database.rows("SELECT identity, name FROM profiles WHERE " + has_key + " OR id = ?2", key, number);
  while (row.next()) {
    if (row["name"].getString() == name) return row["identity"].getString();
    if (rooms::name_key(row["name"].getString()) == key) alike.push_back(row["identity"].getString());
  }
  return alike.size() == 1 ? std::optional(alike.front()) : std::nullopt;
}

bool is_free(Database& database, const std::string& name, const std::optional<Profile>& asker) {
  if (asker && asker->name == name) return true;
  return !database.number("SELECT id FROM profiles WHERE " + has_key + " AND id != ?2", rooms::name_key(name),
                          asker ? asker->id : 0);
}

std::string name_for(Database& database, const Profile& profile, const std::string& name) {
  return is_free(database, name, profile) ? name : rooms::numbered_name(name, std::to_string(profile.id));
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
  if (profile->name == name) return profile;

  profile->name = name_for(database, *profile, name);
  const auto key = profile->name == name ? std::optional(rooms::name_key(name)) : std::nullopt;
  database.run("UPDATE profiles SET name = ?, name_key = ? WHERE id = ?", profile->name, key, profile->id);
  return profile;
}

}  // namespace stackrun::store
