#include "common/net/address.hpp"

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include <boost/algorithm/string/trim.hpp>

#include "common/net/asio.hpp"

namespace stackrun::net {
namespace {

std::uint16_t parse_port(std::string_view text) {
  std::uint16_t port = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), port);
  if (error != std::errc{} || end != text.data() + text.size() || port == 0) {
    throw std::invalid_argument("The port must be a number from 1 to 65535, not \"" + std::string(text) +
                                "\".");
  }
  return port;
}

}  // namespace

Address Address::parse(std::string_view text, std::uint16_t fallback_port) {
  Address address{boost::algorithm::trim_copy(std::string(text)), fallback_port};
  std::string& host = address.host;
  const bool bare_ipv6 = !host.starts_with('[') && std::ranges::count(host, ':') > 1;
  const std::size_t colon = host.rfind(':');
  if (colon != std::string::npos && !bare_ipv6 && !host.ends_with(']')) {
    address.port = parse_port(std::string_view(host).substr(colon + 1));
    host.resize(colon);
  }
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  if (host.empty() || host.find_first_of(" \t\r\n/[]") != std::string::npos) {
    throw std::invalid_argument("\"" + std::string(text) +
                                "\" is not an address; write HOST, HOST:PORT or [IPV6]:PORT.");
  }
  return address;
}

std::string Address::text() const {
  const bool ipv6 = host.find(':') != std::string::npos;
  return (ipv6 ? "[" + host + "]" : host) + ":" + std::to_string(port);
}

std::string address_key_of(const std::string& ip_address) {
  ErrorCode error;
  const asio::ip::address address = unmapped(asio::ip::make_address(ip_address, error));
  if (error) return ip_address;
  if (address.is_v4()) return address.to_string();
  asio::ip::address_v6::bytes_type bytes = address.to_v6().to_bytes();
  std::fill(bytes.begin() + 8, bytes.end(), 0);
  return asio::ip::address_v6(bytes).to_string() + "/64";
}

}  // namespace stackrun::net
