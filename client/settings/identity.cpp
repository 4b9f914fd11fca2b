#include "client/settings/identity.hpp"

#include "common/net/credentials.hpp"
#include "common/net/small_file.hpp"

namespace stackrun::settings {

namespace fs = std::filesystem;
using net::Credentials;

void export_identity(const fs::path& own, const fs::path& to) {
  Credentials::load_or_make(own, Credentials::Role::player);
  if (exists(to)) throw std::runtime_error(to.string() + " already exists. Name a new file.");
  net::write_small_file(to, net::read_small_file(own), net::IfPresent::keep);
}

fs::path import_identity(const fs::path& own, const fs::path& from) {
  const std::string key = net::read_small_file(from);
  Credentials::load_or_make(from, Credentials::Role::player);
  fs::path kept;
  if (exists(own) && net::read_small_file(own) != key) {
    for (int number = 1; kept.empty() || exists(kept); ++number) {
      kept = fs::path(own).replace_extension(".old" + std::to_string(number) + ".pem");
    }
    net::write_small_file(kept, net::read_small_file(own), net::IfPresent::keep);
  }
  net::write_small_file(own, key, net::IfPresent::replace);
  return kept;
}

}  // namespace stackrun::settings
