#include "server/store/files.hpp"

#include <random>
#include <system_error>

#include <fcntl.h>
#include <spdlog/spdlog.h>
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace stackrun::store {
namespace {

constexpr int open_timeout_ms = 3000;

std::unique_ptr<Database> connect_and_read(const std::filesystem::path& file, bool exclusive,
                                           int timeout_ms) {
  auto database = std::make_unique<Database>(file);
  database->connection().setBusyTimeout(timeout_ms);
  if (exclusive) database->run("PRAGMA locking_mode = EXCLUSIVE");
  database->run("SELECT count(*) FROM sqlite_master");
  return database;
}

}  // namespace

#ifdef _WIN32
void sync_to_disk(const std::filesystem::path& path) {
  // Windows can sync neither a folder nor a file that is read-only.
  const int descriptor = _wopen(path.c_str(), _O_RDWR);
  if (descriptor < 0 && errno == EACCES) return;
  const int error = descriptor < 0 || _commit(descriptor) != 0 ? errno : 0;
  if (descriptor >= 0) _close(descriptor);
  if (error != 0) throw std::system_error(error, std::generic_category(), Database::utf8_of(path));
}
#else
void sync_to_disk(const std::filesystem::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const int error = descriptor < 0 || fsync(descriptor) != 0 ? errno : 0;
  if (descriptor >= 0) close(descriptor);
  // Some file systems cannot sync a folder, and a parent folder may be closed to this user.
  if (error == 0 || ((error == EINVAL || error == EACCES) && std::filesystem::is_directory(path))) return;
  throw std::system_error(error, std::generic_category(), path.string());
}
#endif

void write_copy(Database& database, const std::filesystem::path& file) {
  std::filesystem::path unfinished = std::filesystem::absolute(file);
  unfinished += ".unfinished-" + std::to_string(std::random_device()());
  std::error_code failure;
  try {
    database.run("VACUUM INTO ?", Database::utf8_of(unfinished));
    sync_to_disk(unfinished);
    // Unlike renaming, linking replaces nothing. Some file systems have no links.
    std::filesystem::create_hard_link(unfinished, file, failure);
    if (failure && !std::filesystem::exists(file)) std::filesystem::rename(unfinished, file);
  } catch (const std::exception&) {
    std::filesystem::remove(unfinished, failure);
    throw;
  }
  std::filesystem::remove(unfinished, failure);
  sync_to_disk(unfinished.parent_path());
}

std::unique_ptr<Database> connect(const std::filesystem::path& file) {
  try {
    return connect_and_read(file, false, open_timeout_ms);
  } catch (const SQLite::Exception& error) {
    const int code = error.getExtendedErrorCode();
    if (code != SQLITE_IOERR_SHMSIZE && code != SQLITE_IOERR_SHMOPEN) throw;
  }
  auto database = connect_and_read(file, true, open_timeout_ms);
  spdlog::warn("storage: the disk is full, so nothing else can open {} until this program ends",
               Database::utf8_of(file));
  return database;
}

bool is_in_use(const std::filesystem::path& file) {
  try {
    connect_and_read(file, true, 0);
    return false;
  } catch (const SQLite::Exception& error) {
    return error.getErrorCode() == SQLITE_BUSY;
  }
}

}  // namespace stackrun::store
