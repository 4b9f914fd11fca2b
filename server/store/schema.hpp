// The database's tables, and the steps from each version of them to the next.
#pragma once

#include <span>

#include "server/store/database.hpp"

namespace stackrun::store {

/// Step N turns version N into version N + 1, and an empty database is version 0. A step that has been
/// released never changes: add another.
std::span<const char* const> migrations();

/// Sets the connection up for durable commits, and takes the steps that are due, all or none. Throws, having
/// changed nothing, if the database is newer or another program's. Gives the version that it had.
std::int64_t prepare(Database& database, std::span<const char* const> steps = migrations());

}  // namespace stackrun::store
