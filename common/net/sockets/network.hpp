// A client program's sockets, behind an interface that includes no Asio header.
#pragma once

#include <optional>

#include "common/net/address.hpp"
#include "common/net/link.hpp"
#include "common/net/sockets/credentials.hpp"
#include "common/net/time.hpp"
#include "common/net/trust.hpp"

namespace stackrun::net {

struct DialOptions {
  bool tls = true;                      ///< It must match the server. Neither end ever falls back.
  std::optional<Credentials> identity;  ///< Without one, or without TLS, the player is a guest.
  std::shared_ptr<Trust> trust = std::make_shared<Trust>();
  bool as_browser = false;  ///< Offers HTTP by ALPN, and shows no identity.
};

/// Must outlive the links that it dials.
class Network {
 public:
  Network();
  ~Network();

  Dialer dialer(const Address& address, const DialOptions& options = {});
  /// Runs the socket handlers that are ready. Call it before updating the sessions that own them.
  void poll();
  /// The same, but first sleeps until something arrives or `longest` has passed.
  void wait(Time longest);

 private:
  struct Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace stackrun::net
