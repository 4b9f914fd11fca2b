#include "server/net/subnet.hpp"

#include <boost/lexical_cast/try_lexical_convert.hpp>

#include "common/net/asio.hpp"

namespace stackrun::server_net {

std::optional<Subnet> Subnet::parse(const std::string& text) {
  namespace ip = net::asio::ip;
  const std::size_t slash = text.find('/');
  net::ErrorCode error;
  const ip::address address = ip::make_address(text.substr(0, slash), error);
  const std::size_t width = address.is_v4() ? 32 : 128;
  std::size_t prefix = width;
  const bool sized =
      slash == std::string::npos || boost::conversion::try_lexical_convert(text.substr(slash + 1), prefix);
  if (error || !sized || prefix > width) return std::nullopt;

  Subnet subnet;
  subnet.free_bits_ = width - prefix;
  const ip::address_v6 wide =
      address.is_v4() ? ip::make_address_v6(ip::v4_mapped, address.to_v4()) : address.to_v6();
  for (const unsigned char byte : wide.to_bytes()) subnet.bits_ = subnet.bits_ << 8 | std::bitset<128>(byte);
  return subnet;
}

bool Subnet::contains(const std::string& ip_address) const {
  const std::optional<Subnet> other = parse(ip_address);
  return other && ((bits_ ^ other->bits_) >> free_bits_).none();
}

}  // namespace stackrun::server_net
