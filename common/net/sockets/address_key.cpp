#include "common/net/sockets/address_key.hpp"

#include "common/net/sockets/asio.hpp"

namespace stackrun::net {

std::string address_key_of(const std::string& ip_address) {
  ErrorCode error;
  const asio::ip::address address = unmapped(asio::ip::make_address(ip_address, error));
  if (error) return ip_address;
  if (address.is_v4()) return address.to_string();
  const asio::ip::address_v6 without_scope(address.to_v6().to_bytes());
  return asio::ip::make_network_v6(without_scope, 64).canonical().to_string();
}

}  // namespace stackrun::net
