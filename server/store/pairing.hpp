// Pairing a device with a profile, with all that it had before, and removing devices from one.
#pragma once

#include "server/rooms/storage.hpp"
#include "server/store/database.hpp"
#include "server/store/sanction_list.hpp"

namespace stackrun::store {

struct DeviceOutcome {
  pb::Answer answer;
  std::vector<std::string> moved_keys;  ///< Those that now play as another identity.
};

pb::Answer::Devices describe_devices(Database& database, const std::string& identity);

/// Call it in a transaction, unless it is a `pair` that is not confirmed. A failure changes nothing.
DeviceOutcome apply_device_change(Database& database, const rooms::DeviceChange& change,
                                  const SanctionList& sanctions, std::int64_t unix_time);

}  // namespace stackrun::store
