#include "server/net/listener.hpp"

#include "common/net/tcp_link.hpp"

namespace stackrun::server_net {

Listener::Listener(net::asio::io_context& loop, const std::string& address, std::uint16_t port,
                   Accepted accepted)
    : acceptor_(loop), retry_(loop), accepted_(std::move(accepted)) {
  try {
    acceptor_ = net::Tcp::acceptor(loop, {net::asio::ip::make_address(address), port});
    endpoint_ = acceptor_.local_endpoint();
  } catch (const boost::system::system_error& error) {
    throw std::runtime_error("Cannot listen on " + net::Address{address, port}.text() + " (" +
                             error.code().message() + ").");
  }
  accept();
}

void Listener::accept() {
  acceptor_.async_accept([this](const net::ErrorCode& error, net::Tcp::socket socket) {
    if (error == net::asio::error::operation_aborted) return;
    if (!error) {
      accepted_(std::make_unique<net::TcpLink>(std::move(socket), nullptr));
      return accept();
    }
    // Out of descriptors, most likely. Trying again at once would spin.
    retry_.expires_after(std::chrono::milliseconds(100));
    retry_.async_wait([this](const net::ErrorCode& cancelled) {
      if (!cancelled) accept();
    });
  });
}

}  // namespace stackrun::server_net
