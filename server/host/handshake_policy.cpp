#include "server/host/handshake_policy.hpp"

#include <spdlog/spdlog.h>

#include "server/host/system.hpp"

namespace stackrun::host {
namespace {

int connection_limit(const Options& options) {
  // Descriptors for connections that wait for a slot, admin connections, the database and the event loops.
  const int reserve = 512 + 4 * options.threads;
  const int descriptors = raise_descriptor_limit(options.max_connections + reserve);
  const int limit = std::min(options.max_connections, std::max(descriptors - reserve, descriptors / 2));
  if (limit < options.max_connections) {
    spdlog::warn("max-connections is lowered to {}, because only {} files may be open (ulimit -n)", limit,
                 descriptors);
  }
  return limit;
}

}  // namespace

server_net::Handshaker::Policy handshake_policy_for(const Options& options,
                                                    const std::optional<net::Credentials>& credentials) {
  server_net::Handshaker::Policy policy{.max_connections = connection_limit(options),
                                        .max_per_address = options.max_per_address};
  if (credentials) policy.tls = net::TlsContext::for_server(*credentials);
  for (const std::string& text : options.proxy_from) {
    const std::optional<server_net::Subnet> proxy = server_net::Subnet::parse(text);
    if (!proxy) throw std::runtime_error("\"" + text + "\" is neither an IP address nor a subnet.");
    policy.proxies.push_back(*proxy);
  }
  return policy;
}

}  // namespace stackrun::host
