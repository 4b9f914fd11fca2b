// A range of IP addresses.
#pragma once

#include <bitset>
#include <optional>
#include <string>

namespace stackrun::server_net {

class Subnet {
 public:
  /// Reads `10.0.0.0/8`, `fd00::/64` or a single address.
  static std::optional<Subnet> parse(const std::string& text);

  bool contains(const std::string& ip_address) const;

 private:
  // An IPv4 address is held in its IPv6 form.
  std::bitset<128> bits_;
  std::size_t free_bits_ = 0;
};

}  // namespace stackrun::server_net
