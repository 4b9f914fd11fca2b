// A range of IP addresses.
#pragma once

#include <optional>
#include <string>

#include "common/net/sockets/asio.hpp"

namespace stackrun::server_net {

class Subnet {
 public:
  /// Reads `10.0.0.0/8`, `fd00::/64` or a single address.
  static std::optional<Subnet> parse(const std::string& text);

  bool contains(const std::string& ip_address) const;

 private:
  net::asio::ip::network_v6 network_;  ///< An IPv4 subnet is held in its IPv4-mapped form.
};

}  // namespace stackrun::server_net
