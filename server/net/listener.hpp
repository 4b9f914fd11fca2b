// Accepts connections, on TCP or on a local socket.
#pragma once

#include <functional>

#include "common/net/address.hpp"
#include "common/net/sockets/asio.hpp"

namespace stackrun::server_net {

/// Stands for every address of both families, or for every IPv4 address on a host that has no IPv6.
inline constexpr std::string_view all_addresses = "all";

/// `address.host` is an IP address or `all_addresses`. Throws std::runtime_error, with one sentence.
net::Tcp::acceptor listen_on(net::asio::io_context& loop, const net::Address& address);

net::Address address_of(const net::Tcp::acceptor& acceptor);

template <class Protocol>
class Listener {
 public:
  using Acceptor = typename Protocol::acceptor;
  using Socket = typename Protocol::socket;

  Listener(Acceptor acceptor, std::function<void(Socket)> accepted)
      : acceptor_(std::move(acceptor)), retry_(acceptor_.get_executor()), accepted_(std::move(accepted)) {
    accept();
  }
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;

 private:
  void accept() {
    acceptor_.async_accept([this](const net::ErrorCode& error, Socket socket) {
      if (error == net::asio::error::operation_aborted) return;
      if (!error) {
        accepted_(std::move(socket));
        return accept();
      }
      // Out of descriptors, most likely. Trying again at once would spin.
      retry_.expires_after(std::chrono::milliseconds(100));
      retry_.async_wait([this](const net::ErrorCode& cancelled) {
        if (!cancelled) accept();
      });
    });
  }

  Acceptor acceptor_;
  net::asio::steady_timer retry_;
  std::function<void(Socket)> accepted_;
};

}  // namespace stackrun::server_net
