// Profiles by identity, and the names that they keep.
#pragma once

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

/// In any letter case, unless that would fit several profiles.
std::optional<std::string> identity_named(Database& database, const std::string& name);

/// Whether no profile but `asker` keeps this plain name.
bool is_free(Database& database, const std::string& name, const std::optional<Profile>& asker);

/// What the profile would be called if it asked for this plain name.
std::string name_for(Database& database, const Profile& profile, const std::string& name);

/// Makes the identity's profile if need be, and gives it the name, or else the name with a number. Gives
/// nothing if there is no room for another profile.
std::optional<Profile> register_profile(Database& database, const Options& options,
                                        const std::string& identity, const std::string& name);

}  // namespace stackrun::store
