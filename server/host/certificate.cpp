#include "server/host/certificate.hpp"

#include "common/net/sockets/certificate_problems.hpp"
#include "server/host/data_folder.hpp"
#include "server/host/system.hpp"

namespace stackrun::host {
namespace {

std::filesystem::path certificate_file(const Options& options) {
  return options.tls_certificate.empty() ? options.data_dir / certificate_file_name : options.tls_certificate;
}

}  // namespace

std::optional<net::Credentials> load_credentials(const Options& options) {
  if (!options.tls) return std::nullopt;
  const std::filesystem::path file = certificate_file(options);
  return net::Credentials::load(file, options.tls_key.empty() ? file : options.tls_key);
}

std::optional<net::Credentials> load_or_make_credentials(const Options& options, bool has_profiles) {
  if (!options.tls || !options.tls_certificate.empty()) return load_credentials(options);
  const std::filesystem::path file = certificate_file(options);
  if (has_profiles && !options.embedded && !std::filesystem::exists(file)) {
    throw std::runtime_error(
        file.string() +
        " is missing, and with a new one every returning player would be warned of an impostor; restore it "
        "from a backup, or run `stackrun-server new-certificate` to go on without it.");
  }
  return net::Credentials::load_or_make(file, net::Credentials::Role::server);
}

std::filesystem::path make_new_certificate(const Options& options) {
  open_data_folder(options.data_dir, false);
  std::filesystem::path file = options.data_dir / certificate_file_name;
  if (std::filesystem::exists(file)) {
    throw std::runtime_error(file.string() + " exists already; to replace it, move it away first.");
  }
  net::Credentials::load_or_make(file, net::Credentials::Role::server);
  give_to_folder_owner(file);
  return file;
}

std::vector<std::string> certificate_warnings(const Options& options,
                                              const std::optional<net::Credentials>& credentials) {
  if (!credentials || options.tls_certificate.empty()) return {};
  const std::string host =
      options.public_address.empty() ? "" : net::Address::parse(options.public_address).host;
  std::vector<std::string> warnings = net::certificate_problems(*credentials, host, std::time(nullptr));
  for (std::string& warning : warnings)
    warning.insert(0, "the certificate " + options.tls_certificate.string() + " ");
  return warnings;
}

}  // namespace stackrun::host
