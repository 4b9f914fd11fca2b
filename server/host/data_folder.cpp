#include "server/host/data_folder.hpp"

#include <random>

#include <spdlog/spdlog.h>

#include "common/net/private_file.hpp"
#include "common/net/sockets/system.hpp"
#include "server/host/system.hpp"
#include "server/store/database.hpp"

namespace stackrun::host {

std::shared_ptr<void> open_data_folder(const std::filesystem::path& folder, bool exclusive) {
  std::shared_ptr<void> lock;
  try {
    std::filesystem::create_directories(folder);
    // Empty, so that a full disk does not keep the server from starting.
    const std::filesystem::path probe = folder / ("probe." + std::to_string(std::random_device()()));
    net::write_new_private_file(probe, "");
    std::filesystem::remove(probe);
    if (exclusive) lock = try_lock(folder / "server.lock");
  } catch (const std::system_error& error) {
    throw std::runtime_error("The data folder " + folder.string() + " is not writable by " + describe_user() +
                             " (" + error.code().message() +
                             "); give it to that user, or choose another with --data-dir.");
  }
  if (exclusive && !lock) {
    throw std::runtime_error("Another server is using the data folder " + folder.string() +
                             "; stop it, or give this one its own with --data-dir.");
  }
  return lock;
}

void check_for_lost_database(const std::filesystem::path& folder) {
  const std::filesystem::path database = folder / store::database_file_name;
  if (std::error_code missing; std::filesystem::file_size(database, missing) == 0) {
    throw std::runtime_error(
        database.string() +
        " is empty; restore it from a backup, or delete it to start with no profiles, records or bans.");
  }
  if (!std::filesystem::exists(database) && std::filesystem::exists(folder / certificate_file_name)) {
    spdlog::warn(
        "{} is missing beside {}, so the server starts with no profiles, records or bans; to get them back, "
        "stop it and restore a backup",
        database.string(), certificate_file_name);
  }
}

}  // namespace stackrun::host
