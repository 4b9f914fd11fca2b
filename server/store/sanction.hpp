// A ban or a mute.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace stackrun::store {

/// The database holds these numbers, and those of `By`.
enum class Penalty { ban = 0, mute = 1 };
enum class By {
  identity = 0,
  address = 1,
  newcomers = 2,  ///< Those from an address who have no profile, for an address that many share.
};

struct Target {
  Penalty penalty = Penalty::ban;
  By by = By::identity;
  std::string subject;  ///< The identity, or the address as `SignInRequest::address` gives it.
};

struct Sanction {
  Target target;
  std::string reason;
  std::optional<std::int64_t> until_unix_time;
  std::string name;  ///< The identity's name when the sanction was imposed, if it had a profile.
};

/// What a banned player is told.
std::string refusal_for(const Sanction& ban);

}  // namespace stackrun::store
