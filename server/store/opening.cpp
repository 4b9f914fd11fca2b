#include "server/store/opening.hpp"

#include <mutex>

#include <SQLiteCpp/Backup.h>
#include <spdlog/spdlog.h>

#include "server/store/files.hpp"
#include "server/store/matches.hpp"
#include "server/store/profiles.hpp"
#include "server/store/schema.hpp"

namespace stackrun::store {
namespace {

/// Copying a finished database is many times quicker than taking every step of the schema.
std::unique_ptr<Database> new_in_memory() {
  static const std::unique_ptr<Database> empty = [] {
    auto database = std::make_unique<Database>(":memory:");
    prepare(*database);
    refresh_name_keys(*database);
    return database;
  }();
  static std::mutex mutex;
  auto database = std::make_unique<Database>(":memory:");
  {
    const std::lock_guard lock(mutex);
    SQLite::Backup(database->connection(), empty->connection()).executeStep();
  }
  prepare(*database);
  return database;
}

void create_file(const std::filesystem::path& file) {
  const std::unique_ptr<Database> database = new_in_memory();
  if (std::filesystem::exists(file)) return;
  // The log of a database that was deleted would be played into this one.
  std::filesystem::remove(std::filesystem::path(file) += "-wal");
  write_copy(*database, file);
}

/// Upkeep that can wait for the next start, since a server must start on a full disk too.
void tidy(Database& database, bool alone) {
  try {
    refresh_name_keys(database);
    // Otherwise they may be another server's.
    if (alone && database.number("SELECT 1 FROM matches WHERE running = 1")) stop_all_matches(database);
  } catch (const SQLite::Exception& error) {
    // With no keys at all, every name would be free.
    if (!database.number("SELECT 1 FROM name_key_version")) throw;
    spdlog::warn("storage: upkeep is put off until the next start: {}", error.what());
  }
}

std::unique_ptr<Database> open_file(const std::filesystem::path& data_dir) {
  const std::filesystem::path file = data_dir / database_file_name;
  std::filesystem::create_directories(data_dir);
  if (!std::filesystem::exists(file)) create_file(file);
  const bool alone = !is_in_use(file);
  std::unique_ptr<Database> database = connect(file);
  if (sqlite3_db_readonly(database->connection().getHandle(), "main") == 1) {
    throw std::runtime_error("this user may not write to it");
  }
  if (const std::int64_t version = prepare(*database); version > 0 && version < std::ssize(migrations())) {
    spdlog::info("storage: migrated {} from version {} to {}; older releases can no longer open it",
                 Database::utf8_of(file), version, migrations().size());
  }
  tidy(*database, alone);
  return database;
}

void sql_unix_time_now(sqlite3_context* call, int /*count*/, sqlite3_value** /*arguments*/) {
  sqlite3_result_int64(call, static_cast<const Options*>(sqlite3_user_data(call))->unix_time());
}

}  // namespace

std::unique_ptr<Database> open_database(const std::filesystem::path& data_dir, const Options& options) {
  std::unique_ptr<Database> database = options.in_memory ? new_in_memory() : open_file(data_dir);
  database->connection().createFunction("unix_time_now", 0, false, const_cast<Options*>(&options),
                                        sql_unix_time_now);
  return database;
}

}  // namespace stackrun::store
