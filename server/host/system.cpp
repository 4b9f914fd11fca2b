#include "server/host/system.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include <boost/algorithm/string/case_conv.hpp>
#define BOOST_DLL_USE_STD_FS
#include <boost/dll/runtime_symbol_info.hpp>

#ifdef _WIN32
#include <share.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

// NOLINTNEXTLINE(readability-redundant-declaration): not every system's headers declare it.
extern "C" char** environ;
#endif

namespace stackrun::host {
namespace {

std::map<std::string, std::string> variables_in(char** entries, bool ignore_case) {
  std::map<std::string, std::string> variables;
  for (; entries != nullptr && *entries != nullptr; ++entries) {
    const std::string entry = *entries;
    const std::size_t equals = entry.find('=');
    if (equals == std::string::npos) continue;
    const std::string name = entry.substr(0, equals);
    variables.emplace(ignore_case ? boost::to_upper_copy(name, std::locale::classic()) : name,
                      entry.substr(equals + 1));
  }
  return variables;
}

}  // namespace

std::filesystem::path program_path() { return boost::dll::program_location(); }

bool is_in_container() {
  std::error_code unreadable;
  return std::filesystem::exists("/.dockerenv", unreadable) ||
         std::filesystem::exists("/run/.containerenv", unreadable);
}

#ifdef _WIN32

std::shared_ptr<void> try_lock(const std::filesystem::path& file) {
  std::FILE* const stream = _wfsopen(file.c_str(), L"a", _SH_DENYRW);
  return stream == nullptr ? nullptr : std::shared_ptr<void>(stream, std::fclose);
}

int raise_descriptor_limit(int wanted) { return wanted; }

void give_to_folder_owner(const std::filesystem::path& /*file*/) {}

std::map<std::string, std::string> environment_variables() { return variables_in(_environ, true); }

std::string describe_user() { return "this user"; }

#else

std::shared_ptr<void> try_lock(const std::filesystem::path& file) {
  const int descriptor = open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (descriptor < 0) throw std::system_error(errno, std::generic_category());
  const std::shared_ptr<void> lock(fdopen(descriptor, "r"), std::fclose);
  // On a file system without locks, the server starts unlocked.
  return flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK ? nullptr : lock;
}

int raise_descriptor_limit(int wanted) {
  const auto enough = static_cast<rlim_t>(wanted);
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= enough) return wanted;
  const rlimit raised{std::min(enough, limit.rlim_max), limit.rlim_max};
  return static_cast<int>(setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur);
}

void give_to_folder_owner(const std::filesystem::path& file) {
  if (geteuid() != 0) return;
  struct stat folder {};
  if (stat(file.parent_path().c_str(), &folder) != 0 ||
      lchown(file.c_str(), folder.st_uid, folder.st_gid) != 0) {
    throw std::system_error(errno, std::generic_category(),
                            "Cannot give " + file.string() + " to its folder's owner");
  }
}

std::map<std::string, std::string> environment_variables() { return variables_in(environ, false); }

std::string describe_user() {
  return "user " + std::to_string(geteuid()) + ", group " + std::to_string(getegid());
}

#endif

}  // namespace stackrun::host
