#include "server/host/system.hpp"

#include <algorithm>
#include <cstdio>

#ifdef _WIN32
#include <share.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace stackrun::host {

#ifdef _WIN32

std::shared_ptr<void> try_lock(const std::filesystem::path& file) {
  std::FILE* const stream = _wfsopen(file.c_str(), L"a", _SH_DENYRW);
  return stream == nullptr ? nullptr : std::shared_ptr<void>(stream, std::fclose);
}

int raise_descriptor_limit(int wanted) { return wanted; }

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

std::string describe_user() {
  return "user " + std::to_string(geteuid()) + ", group " + std::to_string(getegid());
}

#endif

}  // namespace stackrun::host
