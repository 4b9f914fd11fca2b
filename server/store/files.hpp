// The database as a file: making one whole or not at all, and opening one even on a full disk.
#pragma once

#include <memory>

#include "server/store/database.hpp"

namespace stackrun::store {

/// Waits until a file's contents, or the names in a folder, are on the disk. Throws std::system_error.
void sync_to_disk(const std::filesystem::path& path);

/// Writes a copy, which gets its name only once it is whole and on the disk. A file that has that name by
/// then stays as it is.
void write_copy(Database& database, const std::filesystem::path& file);

/// If the disk has no room for the -shm file, through which programs share the database, this connection has
/// the database to itself.
std::unique_ptr<Database> connect(const std::filesystem::path& file);

/// Whether it is open anywhere, in this program or another.
bool is_in_use(const std::filesystem::path& file);

}  // namespace stackrun::store
