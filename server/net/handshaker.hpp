// Takes each new connection through its PROXY header, the limits and the TLS handshake.
#pragma once

#include <list>

#include "common/net/tls_link.hpp"
#include "server/net/connection_limiter.hpp"
#include "server/net/subnet.hpp"
#include "server/rooms/metrics.hpp"

namespace stackrun::server_net {

/// Belongs to a loop that runs no room, so that a crowd of handshakes delays no tick.
class Handshaker {
 public:
  struct Policy {
    std::optional<net::TlsContext> tls;
    std::vector<Subnet> proxies;  ///< Connections from these, and only these, begin with a PROXY header.
    int max_connections = 0;
    int max_per_address = 0;
  };
  /// The link's address is its `net::address_key_of`.
  using Admitted = std::function<void(std::unique_ptr<net::Link>)>;

  Handshaker(Policy policy, rooms::Metrics& metrics, Admitted admitted);

  void receive(net::Tcp::socket socket);
  /// Gives the time by which it must be called again.
  net::Time run(net::Time now);
  /// Any thread may ask.
  int connections() const { return inside_.count(); }

 private:
  enum class Stage { proxy_header, limits, first_bytes, handshake, done };

  struct Arrival {
    Stage stage = Stage::limits;
    net::Time deadline{};
    std::unique_ptr<net::TcpLink> socket;
    std::unique_ptr<net::TlsLink> secure;  ///< Takes over `socket`.
    std::string unread;
    bool waiting = false;
    std::string_view refusal;
  };
  using Place = std::list<Arrival>::iterator;

  void advance(Place place, net::Time now);
  // Each gives the stage that comes next, which is its own while it has to wait.
  Stage step(Arrival& arrival, net::Time now);
  Stage read_proxy_header(Arrival& arrival);
  Stage apply_limits(Arrival& arrival, net::Time now);
  Stage read_first_bytes(Arrival& arrival);
  Stage conclude(std::unique_ptr<net::Link> link, std::string_view refusal);
  Stage drop(rooms::Drop cause);

  Policy policy_;
  rooms::Metrics& metrics_;
  Admitted admitted_;
  ConnectionLimiter inside_;
  ConnectionLimiter waiting_;
  std::list<Arrival> arrivals_;
  net::Time next_sweep_{};
};

}  // namespace stackrun::server_net
