#include "client/platform/web/stored_files.hpp"

#include <fstream>

#include "client/platform/web/javascript.hpp"

STACKRUN_FROM_JAVASCRIPT(void, keepFile, (const char* path, const char* bytes, std::size_t size))
STACKRUN_FROM_JAVASCRIPT(void, downloadFile, (const char* name, const char* bytes, std::size_t size))
STACKRUN_FROM_JAVASCRIPT(void, chooseFile, (std::size_t max_bytes))
STACKRUN_FROM_JAVASCRIPT(int, lockFile, (const char* path))
STACKRUN_FROM_JAVASCRIPT(int, lockState, (int lock))
STACKRUN_FROM_JAVASCRIPT(void, keepLockedFile, (const char* path, const char* bytes, std::size_t size))
STACKRUN_FROM_JAVASCRIPT(void, unlockFile, (int lock))

namespace stackrun::platform {
namespace {

std::function<void(const std::filesystem::path&)> on_file_chosen;

void pass_file(void (*take)(const char*, const char*, std::size_t), const std::filesystem::path& name,
               const std::filesystem::path& file) {
  std::string bytes(file_size(file), '\0');
  std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes));
  take(name.c_str(), bytes.data(), bytes.size());
}

std::filesystem::path write_offered_file(std::size_t path_size, std::size_t size) {
  std::filesystem::path file = take_offered(path_size);
  create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << take_offered(size);
  return file;
}

}  // namespace

STACKRUN_FOR_JAVASCRIPT void restoreFile(std::size_t path_size, std::size_t size) {
  write_offered_file(path_size, size);
}

STACKRUN_FOR_JAVASCRIPT void openChosenFile(std::size_t path_size, std::size_t size) {
  const std::filesystem::path file = write_offered_file(path_size, size);
  on_file_chosen(file);
  remove(file);
}

void keep_file(const std::filesystem::path& file) { pass_file(keepFile, file, file); }

void download_file(const std::filesystem::path& file) { pass_file(downloadFile, file.filename(), file); }

void choose_file(std::size_t max_bytes, std::function<void(const std::filesystem::path&)> on_chosen) {
  on_file_chosen = std::move(on_chosen);
  chooseFile(max_bytes + 1);
}

LockedFile::LockedFile(std::filesystem::path file) : file_(std::move(file)), lock_(lockFile(file_.c_str())) {}

LockedFile::~LockedFile() { unlockFile(lock_); }

LockedFile::State LockedFile::state() const { return static_cast<State>(lockState(lock_)); }

void LockedFile::keep() const { pass_file(keepLockedFile, file_, file_); }

}  // namespace stackrun::platform
