#include "server/host/handshake_policy.hpp"

#include <spdlog/spdlog.h>

#include "server/host/system.hpp"

namespace stackrun::host {
namespace {

/// Players get the descriptors first, and the page's connections those that are left.
server_net::Handshaker::Policy connection_limits(const Options& options) {
  constexpr int reserved_page_connections = 64;
  // Descriptors for those, connections that wait for a slot, admin connections, the database and the loops.
  const int reserve = 512 + 4 * options.threads;
  const int descriptors = raise_descriptor_limit(options.max_connections * 3 / 2 + reserve);
  const int limit = std::min(options.max_connections, std::max(descriptors - reserve, descriptors / 2));
  if (limit < options.max_connections) {
    spdlog::warn("max-connections is lowered to {}, because only {} files may be open (ulimit -n)", limit,
                 descriptors);
  }
  return {.max_connections = limit,
          .max_per_address = options.max_per_address,
          .max_page_connections = std::max(descriptors - reserve - limit, 0) +
                                  std::min(reserved_page_connections, descriptors / 16)};
}

}  // namespace

server_net::Handshaker::Policy handshake_policy_for(const Options& options,
                                                    const std::optional<net::Credentials>& credentials,
                                                    std::shared_ptr<const web::Site> site) {
  server_net::Handshaker::Policy policy = connection_limits(options);
  policy.site = std::move(site);
  if (credentials) policy.tls = net::TlsContext::for_server(*credentials);
  for (const std::string& text : options.proxy_from) {
    const std::optional<server_net::Subnet> proxy = server_net::Subnet::parse(text);
    if (!proxy) throw std::runtime_error("\"" + text + "\" is neither an IP address nor a subnet.");
    policy.proxies.push_back(*proxy);
  }
  return policy;
}

}  // namespace stackrun::host
