// Takes each new connection through its PROXY header, the limits and the TLS handshake, and a browser's
// also through HTTP and the proof of its identity.
#pragma once

#include <list>

#include "common/net/sockets/tls_link.hpp"
#include "server/net/connection_limiter.hpp"
#include "server/net/subnet.hpp"
#include "server/rooms/services.hpp"
#include "server/web/http_connection.hpp"
#include "server/web/identity_exchange.hpp"

namespace stackrun::server_net {

/// Belongs to a loop that runs no room, so that a burst of handshakes delays no tick.
///
/// A browser opens several connections to load the page, which must not take players' slots. So a connection
/// begins in a page slot, and moves to a player's slot once it shows itself to be a game or asks for a
/// WebSocket. With no page slot free, it needs a player's from the start.
class Handshaker {
 public:
  struct Policy {
    std::optional<net::TlsContext> tls;
    std::vector<Subnet> proxies;  ///< Connections from these, and only these, begin with a PROXY header.
    int max_connections = 0;
    int max_per_address = 0;
    int max_page_connections = 0;
    std::shared_ptr<const web::Site> site;
  };
  /// The link's address is its `net::address_key_of`.
  using OnAdmitted = std::function<void(std::unique_ptr<net::Link>)>;

  Handshaker(Policy policy, const rooms::Services& services, OnAdmitted on_admitted);

  /// Counts from the next connection.
  void set_policy(Policy policy);
  void receive(net::Tcp::socket socket);
  /// Gives the time by which it must be called again.
  net::Time run(net::Time now);
  /// Of players. Any thread may ask.
  int connections() const { return admitted_limiter_.count(); }

 private:
  enum class Phase {
    proxy_header,
    page_slot,
    player_slot,
    first_bytes,
    client_hello,
    handshake,
    first_decrypted_bytes,
    http,
    websocket,
    identity,
    admit,
    done
  };
  enum class Slot { none, page, waiting, player };

  struct PendingConnection {
    Phase phase = Phase::page_slot;
    Phase after_player_slot = Phase::done;
    Slot slot = Slot::none;
    net::Time deadline{};
    std::unique_ptr<net::Link> link;  ///< The outermost layer, which owns the others.
    net::TcpLink* socket = nullptr;
    net::TlsLink* secure = nullptr;
    std::unique_ptr<web::HttpConnection> http;
    std::optional<web::IdentityExchange> identity;
    std::string unread;
    std::string_view refusal;
  };
  using Iterator = std::list<PendingConnection>::iterator;

  void advance(Iterator position, net::Time now);
  // Each gives the phase that comes next, which is its own while it has to wait.
  Phase step(PendingConnection& connection, net::Time now);
  Phase read_proxy_header(PendingConnection& connection);
  Phase take_page_slot(PendingConnection& connection, net::Time now);
  Phase take_player_slot(PendingConnection& connection, net::Time now);
  Phase read_first_bytes(PendingConnection& connection, net::Time now);
  Phase read_first_decrypted_bytes(PendingConnection& connection, net::Time now);
  Phase start_http(PendingConnection& connection, net::Time now);
  Phase serve_http(PendingConnection& connection, net::Time now);
  Phase prove_identity(PendingConnection& connection);
  Phase admit(PendingConnection& connection);
  static Phase read_client_hello(PendingConnection& connection);
  static Phase accept_websocket(PendingConnection& connection, net::Time now);
  /// Gives `next`, by way of the limits on players if the connection has not been through them.
  static Phase as_player(PendingConnection& connection, Phase next);
  Phase drop(rooms::Drop cause);

  Policy policy_;
  rooms::Metrics& metrics_;
  OnAdmitted on_admitted_;
  ConnectionLimiter admitted_limiter_;
  ConnectionLimiter waiting_limiter_;
  ConnectionLimiter page_limiter_;
  web::DownloadLimiter downloads_;
  std::list<PendingConnection> pending_;
  net::Time next_sweep_{};
};

}  // namespace stackrun::server_net
