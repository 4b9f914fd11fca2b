// Turns a server's options into the handshaker's policy.
#pragma once

#include "server/host/options.hpp"
#include "server/net/handshaker.hpp"

namespace stackrun::host {

/// Also raises the descriptor limit, and lowers the limit on connections to what that leaves room for. Throws
/// std::runtime_error, with one sentence.
server_net::Handshaker::Policy handshake_policy_for(const Options& options,
                                                    const std::optional<net::Credentials>& credentials,
                                                    std::shared_ptr<const web::Site> site);

}  // namespace stackrun::host
