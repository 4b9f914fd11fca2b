// Profiles by identity, and the names that they keep.
#pragma once

#include <vector>

#include "server/store/database.hpp"
#include "server/store/options.hpp"

namespace stackrun::store {

inline constexpr std::int64_t seconds_per_day = 24 * 60 * 60;

struct Profile {
  std::int64_t id = 0;
  std::string name;
  std::int64_t first_seen = 0;
  std::int64_t last_seen = 0;
  std::int64_t matches_played = 0;
};

/// A guest's empty identity has none.
std::optional<Profile> find_profile(Database& database, const std::string& identity);

/// The identity itself while it has a profile, or else the one that a key of that fingerprint now plays as.
std::string current_identity(Database& database, const std::string& identity);
/// It must have no rating and no record.
void remove_profile(Database& database, std::int64_t id);

/// The identities of the profiles whose name is this one or looks like it, oldest first.
std::vector<std::string> identities_named(Database& database, const std::string& name);

/// What somebody with no profile is called if they ask for this plain name, unless it needs a number.
std::optional<std::string> free_name(Database& database, const std::string& name);
/// The name that stands in for a blank one, or else the same.
std::string visible_name(const std::string& name);

/// What the profile would be called if it asked for this plain name.
std::string name_for(Database& database, const Profile& profile, const std::string& name);

/// Makes the identity's profile if need be, and gives it the name, or else the name with a number. Gives
/// nothing if there is no room for another profile.
std::optional<Profile> register_profile(Database& database, const Options& options,
                                        const std::string& identity, const std::string& name);

/// Bars the profile from its name for good, and gives its new one.
std::string withdraw_name(Database& database, const Profile& profile);

/// Makes all keys again, unless they were made under this version of Unicode.
void refresh_name_keys(Database& database);

}  // namespace stackrun::store
