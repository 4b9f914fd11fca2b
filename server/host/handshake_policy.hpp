// Turns a server's options into the handshaker's policy.
#pragma once

#include "server/host/options.hpp"
#include "server/net/handshaker.hpp"

namespace stackrun::host {

// Both throw std::runtime_error, with one sentence.

/// The host's own certificate, or else the data folder's, which is made on first use. None with TLS off.
std::optional<net::Credentials> credentials_for(const Options& options);
/// Also raises the descriptor limit, and lowers the limit on connections to what that leaves room for.
server_net::Handshaker::Policy handshake_policy_for(const Options& options,
                                                    const std::optional<net::Credentials>& credentials);

}  // namespace stackrun::host
