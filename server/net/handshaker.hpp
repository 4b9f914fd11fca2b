// Takes each new connection through its PROXY header, the limits and the TLS handshake.
#pragma once

#include <list>

#include "common/net/sockets/tls_link.hpp"
#include "server/net/connection_limiter.hpp"
#include "server/net/subnet.hpp"
#include "server/rooms/metrics.hpp"

namespace stackrun::server_net {

/// Belongs to a loop that runs no room, so that a burst of handshakes delays no tick.
class Handshaker {
 public:
  struct Policy {
    std::optional<net::TlsContext> tls;
    std::vector<Subnet> proxies;  ///< Connections from these, and only these, begin with a PROXY header.
    int max_connections = 0;
    int max_per_address = 0;
  };
  /// The link's address is its `net::address_key_of`.
  using OnAdmitted = std::function<void(std::unique_ptr<net::Link>)>;

  Handshaker(Policy policy, rooms::Metrics& metrics, OnAdmitted on_admitted);

  /// Counts from the next connection.
  void set_policy(Policy policy);
  void receive(net::Tcp::socket socket);
  /// Gives the time by which it must be called again.
  net::Time run(net::Time now);
  /// Any thread may ask.
  int connections() const { return admitted_limiter_.count(); }

 private:
  enum class Phase { proxy_header, limits, first_bytes, handshake, done };

  struct PendingConnection {
    Phase phase = Phase::limits;
    net::Time deadline{};
    std::unique_ptr<net::TcpLink> socket;
    std::unique_ptr<net::TlsLink> secure;  ///< Takes over `socket`.
    std::string unread;
    bool waiting = false;
    std::string_view refusal;
  };
  using Iterator = std::list<PendingConnection>::iterator;

  void advance(Iterator position, net::Time now);
  // Each gives the phase that comes next, which is its own while it has to wait.
  Phase step(PendingConnection& connection, net::Time now);
  Phase read_proxy_header(PendingConnection& connection);
  Phase apply_limits(PendingConnection& connection, net::Time now);
  Phase read_first_bytes(PendingConnection& connection);
  Phase finish(std::unique_ptr<net::Link> link, std::string_view refusal);
  Phase drop(rooms::Drop cause);

  Policy policy_;
  rooms::Metrics& metrics_;
  OnAdmitted on_admitted_;
  ConnectionLimiter admitted_limiter_;
  ConnectionLimiter waiting_limiter_;
  std::list<PendingConnection> pending_;
  net::Time next_sweep_{};
};

}  // namespace stackrun::server_net
