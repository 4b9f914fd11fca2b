#include "server/net/subnet.hpp"

#include "common/text/parse.hpp"

namespace stackrun::server_net {

std::optional<Subnet> Subnet::parse(const std::string& text) {
  namespace ip = net::asio::ip;
  const std::size_t slash = text.find('/');
  net::ErrorCode error;
  const ip::address address = ip::make_address(text.substr(0, slash), error);
  const std::size_t width = address.is_v4() ? 32 : 128;
  const auto prefix =
      slash == std::string::npos ? width : text::parse_integer<std::size_t>(text.substr(slash + 1));
  if (error || !prefix || *prefix > width) return std::nullopt;

  // Made from its bytes, so that a scope such as %eth0 does not count.
  const ip::address_v6 mapped = address.is_v4() ? ip::make_address_v6(ip::v4_mapped, address.to_v4())
                                                : ip::address_v6(address.to_v6().to_bytes());
  Subnet subnet;
  subnet.network_ =
      ip::make_network_v6(mapped, static_cast<unsigned short>(128 - width + *prefix)).canonical();
  return subnet;
}

bool Subnet::contains(const std::string& ip_address) const {
  const std::optional<Subnet> other = parse(ip_address);
  return other && (other->network_ == network_ || other->network_.is_subnet_of(network_));
}

}  // namespace stackrun::server_net
