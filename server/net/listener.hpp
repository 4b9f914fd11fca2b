// Accepts TCP connections.
#pragma once

#include "common/net/asio.hpp"
#include "common/net/link.hpp"

namespace stackrun::server_net {

class Listener {
 public:
  using Accepted = std::function<void(std::unique_ptr<net::Link>)>;

  /// Throws std::runtime_error, with one sentence, if it cannot listen there.
  Listener(net::asio::io_context& loop, const std::string& address, std::uint16_t port, Accepted accepted);

  net::Tcp::endpoint endpoint() const { return endpoint_; }

 private:
  void accept();

  net::Tcp::acceptor acceptor_;
  net::Tcp::endpoint endpoint_;
  net::asio::steady_timer retry_;
  Accepted accepted_;
};

}  // namespace stackrun::server_net
