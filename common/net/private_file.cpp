#include "common/net/private_file.hpp"

#include <cstdio>
#include <memory>

#ifdef _WIN32
#include <io.h>
#else
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace stackrun::net {
namespace {

#ifdef _WIN32

/// A file in the user's profile inherits that folder's privacy.
std::FILE* create_private(const std::filesystem::path& file) { return _wfopen(file.c_str(), L"wbx"); }
bool sync_to_disk(std::FILE* file) { return _commit(_fileno(file)) == 0; }

#else

std::FILE* create_private(const std::filesystem::path& file) {
  const int descriptor = open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  return descriptor < 0 ? nullptr : fdopen(descriptor, "wb");
}
bool sync_to_disk(std::FILE* file) { return fsync(fileno(file)) == 0; }

#endif

}  // namespace

void write_new_private_file(const std::filesystem::path& file, std::string_view bytes) {
  const auto close = [](std::FILE* open) { std::fclose(open); };
  const std::unique_ptr<std::FILE, decltype(close)> stream(create_private(file));
  if (!stream || std::fwrite(bytes.data(), 1, bytes.size(), stream.get()) != bytes.size() ||
      std::fflush(stream.get()) != 0 || !sync_to_disk(stream.get())) {
    throw std::system_error(errno, std::generic_category());
  }
}

}  // namespace stackrun::net
