// One SQLite connection, which prepares each statement once. Values are always bound, never spliced in.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include <SQLiteCpp/SQLiteCpp.h>
#include <sqlite3.h>

namespace stackrun::store {

inline constexpr const char* database_file_name = "stackrun.db";

struct Blob {
  std::string_view bytes;
};

/// A statement that is being read. Its text cannot be run again until this is gone.
class Rows {
 public:
  template <class... Values>
  explicit Rows(SQLite::Statement& statement, const Values&... values) : statement_(statement) {
    [[maybe_unused]] int index = 0;
    (bind(++index, values), ...);
  }
  Rows(const Rows&) = delete;
  Rows& operator=(const Rows&) = delete;
  ~Rows() { statement_.tryReset(); }

  /// Moves to the next row, the first time to the first.
  bool next() { return statement_.executeStep(); }
  SQLite::Column operator[](const char* name) const { return statement_.getColumn(name); }
  SQLite::Column first_column() const { return statement_.getColumn(0); }

 private:
  template <class T>
  void bind(int index, const T& value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      statement_.bind(index, static_cast<std::int64_t>(value));
    } else {
      statement_.bind(index, value);
    }
  }
  template <class T>
  void bind(int index, const std::optional<T>& value) {
    value ? bind(index, *value) : statement_.bind(index);
  }
  void bind(int index, std::string_view text) { statement_.bind(index, std::string(text)); }
  void bind(int index, Blob blob) {
    statement_.bind(index, blob.bytes.data(), static_cast<int>(blob.bytes.size()));
  }

  SQLite::Statement& statement_;
};

/// Every call may throw SQLite::Exception.
class Database {
 public:
  explicit Database(const std::filesystem::path& file, int flags = SQLite::OPEN_READWRITE)
      : connection_(utf8_of(file), flags) {
    // Reading needs the -shm file, which could not be made again on a full disk.
    int persist = 1;
    sqlite3_file_control(connection_.getHandle(), "main", SQLITE_FCNTL_PERSIST_WAL, &persist);
    // With a limit, the log that stays is emptied on closing, and so cannot be played into a restored
    // database.
    connection_.exec("PRAGMA journal_size_limit = 8388608");
  }

  SQLite::Database& connection() { return connection_; }

  template <class... Values>
  Rows rows(const std::string& sql, const Values&... values) {
    return Rows(statements_.try_emplace(sql, connection_, sql).first->second, values...);
  }

  /// Gives the number of rows that changed.
  template <class... Values>
  int run(const std::string& sql, const Values&... values) {
    rows(sql, values...).next();
    return connection_.getChanges();
  }

  /// The first column of the first row, unless there is none or it is null.
  template <class... Values>
  std::optional<std::int64_t> number(const std::string& sql, const Values&... values) {
    Rows found = rows(sql, values...);
    if (!found.next() || found.first_column().isNull()) return std::nullopt;
    return found.first_column().getInt64();
  }

  /// Does all of `work` or none of it.
  template <class Work>
  void transact(const Work& work) {
    run("BEGIN IMMEDIATE");
    try {
      work();
      run("COMMIT");
    } catch (...) {
      // This fails, harmlessly, after an error that made SQLite roll back by itself.
      connection_.tryExec("ROLLBACK");
      throw;
    }
  }

  /// SQLite takes file names in UTF-8 on every system.
  static std::string utf8_of(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
  }

 private:
  SQLite::Database connection_;
  std::unordered_map<std::string, SQLite::Statement> statements_;
};

}  // namespace stackrun::store
