// Gets a data folder's database ready for a server.
#pragma once

#include <memory>

#include "server/store/database.hpp"
#include "server/store/options.hpp"

namespace stackrun::store {

/// Makes or migrates it if need be, and defines the SQL function `unix_time_now` by the options' clock, so
/// they must outlive it. Throws std::exception with a clause.
std::unique_ptr<Database> open_database(const std::filesystem::path& data_dir, const Options& options);

}  // namespace stackrun::store
