#include "server/net/listener.hpp"

#include "common/net/sockets/system.hpp"

namespace stackrun::server_net {

net::Tcp::acceptor listen_on(net::asio::io_context& loop, const net::Address& address) {
  using net::Tcp;
  const bool all = address.host == all_addresses;
  Tcp::acceptor acceptor(loop);
  try {
    Tcp::endpoint endpoint(Tcp::v6(), address.port);
    if (!all) endpoint.address(net::asio::ip::make_address(address.host));
    net::ErrorCode error;
    std::ignore = acceptor.open(endpoint.protocol(), error);
    if (!error && all) std::ignore = acceptor.set_option(net::asio::ip::v6_only(false), error);
    if (error) {
      if (all) endpoint = {Tcp::v4(), address.port};
      acceptor = Tcp::acceptor(loop, endpoint.protocol());
    }
    acceptor.set_option(Tcp::acceptor::reuse_address(net::restart_needs_address_reuse()));
    acceptor.bind(endpoint);
    acceptor.listen();
  } catch (const boost::system::system_error& error) {
    const std::string place = all ? "port " + std::to_string(address.port) : address.text();
    const bool taken = error.code() == net::asio::error::address_in_use;
    throw std::runtime_error("Cannot listen on " + place +
                             (taken ? ": the port is already in use; stop what uses it, or choose another."
                                    : " (" + error.code().message() + ")."));
  }
  return acceptor;
}

net::Address address_of(const net::Tcp::acceptor& acceptor) {
  const net::Tcp::endpoint endpoint = acceptor.local_endpoint();
  return {endpoint.address().to_string(), endpoint.port()};
}

}  // namespace stackrun::server_net
