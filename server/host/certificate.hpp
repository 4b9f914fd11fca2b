// The certificate that a server shows: its host's own, or else the one in its data folder.
#pragma once

#include <optional>

#include "common/net/sockets/credentials.hpp"
#include "server/host/options.hpp"

namespace stackrun::host {

// Each throws std::runtime_error, with one sentence.

/// None with TLS off. It makes no file.
std::optional<net::Credentials> load_credentials(const Options& options);
/// The same, but it makes the data folder's on first use. A dedicated server that `has_profiles` has lost its
/// certificate instead, and is refused.
std::optional<net::Credentials> load_or_make_credentials(const Options& options, bool has_profiles);
/// Makes the data folder's certificate in place of a lost one, and gives its file. It replaces none.
std::filesystem::path make_new_certificate(const Options& options);

/// About the host's own certificate.
std::vector<std::string> certificate_warnings(const Options& options,
                                              const std::optional<net::Credentials>& credentials);

}  // namespace stackrun::host
