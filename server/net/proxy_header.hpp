// The PROXY protocol, versions 1 and 2, by which a proxy says whose connection it is passing on.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace stackrun::server_net {

struct ProxyHeader {
  std::size_t size_bytes = 0;
  std::string client;  ///< An IP address. Empty for the proxy's own connection, such as a health check.
};

/// Gives nothing while the header at the front of `bytes` is incomplete. Throws wire::ProtocolError.
std::optional<ProxyHeader> parse_proxy_header(std::string_view bytes);

}  // namespace stackrun::server_net
