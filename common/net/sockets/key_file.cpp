#include "common/net/sockets/key_file.hpp"

#include "common/net/small_file.hpp"
#include "common/net/sockets/credentials.hpp"

namespace stackrun::net {

namespace fs = std::filesystem;

void export_identity(const fs::path& own, const fs::path& to) {
  Credentials::load_or_make(own, Credentials::Role::player);
  if (exists(to)) throw std::runtime_error(to.string() + " already exists. Name a new file.");
  write_small_file(to, read_small_file(own), IfPresent::keep);
}

fs::path import_identity(const fs::path& own, const fs::path& from) {
  const std::string key = read_small_file(from);
  Credentials::load_or_make(from, Credentials::Role::player);
  fs::path kept;
  if (exists(own) && read_small_file(own) != key) {
    for (int number = 1; kept.empty() || exists(kept); ++number) {
      kept = fs::path(own).replace_extension(".old" + std::to_string(number) + ".pem");
    }
    write_small_file(kept, read_small_file(own), IfPresent::keep);
  }
  write_small_file(own, key, IfPresent::replace);
  return kept;
}

}  // namespace stackrun::net
