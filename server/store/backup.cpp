#include <stdexcept>

#include <fmt/format.h>

#include "server/store/files.hpp"
#include "server/store/store.hpp"

namespace stackrun::store {
namespace {

namespace fs = std::filesystem;

/// The database and its journals are copied through SQLite. A folder with a database is an earlier backup.
bool is_left_out(const fs::path& path, const fs::path& target) {
  const std::string name = Database::utf8_of(path.filename());
  if (name.starts_with(database_file_name) || name == "lost+found") return true;
  return fs::is_directory(path) && (fs::equivalent(path, target) || fs::exists(path / database_file_name));
}

void copy_folder(const fs::path& from, const fs::path& to, const fs::path& target) {
  for (const fs::directory_entry& entry : fs::directory_iterator(from)) {
    if (is_left_out(entry.path(), target)) continue;
    const fs::path copy = to / entry.path().filename();
    if (entry.is_regular_file()) {
      fs::copy_file(entry.path(), copy);
      sync_to_disk(copy);
    } else if (entry.is_directory()) {
      fs::create_directory(copy, entry.path());
      fs::permissions(copy, fs::perms::owner_all, fs::perm_options::add);
      copy_folder(entry.path(), copy, target);
    }
  }
  sync_to_disk(to);
}

void copy_or_leave_nothing(const fs::path& data_dir, const fs::path& target) {
  const fs::path folder = fs::weakly_canonical(fs::absolute(target));
  fs::path existing = folder;
  while (!fs::exists(existing) && existing.has_relative_path()) existing = existing.parent_path();
  const bool made = fs::create_directories(target);
  try {
    copy_folder(data_dir, target, target);
    for (fs::path each = folder; each != existing; each = each.parent_path())
      sync_to_disk(each.parent_path());
    // It comes last, so a backup that has a database is whole.
    write_copy(*connect(data_dir / database_file_name), target / database_file_name);
  } catch (const std::exception&) {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(target, ignored)) {
      fs::remove_all(entry.path(), ignored);
    }
    if (made) fs::remove(target, ignored);
    throw;
  }
}

}  // namespace

void backup(const fs::path& data_dir, const fs::path& target) {
  try {
    if (!fs::exists(data_dir / database_file_name)) {
      throw std::runtime_error(fmt::format("it holds no {}", database_file_name));
    }
    if (fs::exists(target) && !(fs::is_directory(target) && fs::is_empty(target))) {
      throw std::runtime_error("the target must be a new or empty folder");
    }
    copy_or_leave_nothing(data_dir, target);
  } catch (const std::exception& error) {
    throw std::runtime_error(fmt::format("Cannot back up {} to {}: {}.", Database::utf8_of(data_dir),
                                         Database::utf8_of(target), error.what()));
  }
}

}  // namespace stackrun::store
