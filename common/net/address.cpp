#include "common/net/address.hpp"

#include <algorithm>
#include <stdexcept>

#include <boost/algorithm/string/trim.hpp>

#include "common/text/parse.hpp"

namespace stackrun::net {
namespace {

std::uint16_t parse_port(std::string_view text) {
  const std::uint16_t port = text::parse_integer<std::uint16_t>(text).value_or(0);
  if (port == 0) {
    throw std::invalid_argument("The port must be a number from 1 to 65535, not \"" + std::string(text) +
                                "\".");
  }
  return port;
}

bool is_host(std::string_view host) {
  // A no-break space and curly quotes, as word processors and chat programs write them.
  for (const char* const mark :
       {"\xC2\xA0", "\xE2\x80\x98", "\xE2\x80\x99", "\xE2\x80\x9C", "\xE2\x80\x9D"}) {
    if (host.find(mark) != std::string_view::npos) return false;
  }
  return !host.empty() && host.find_first_of(" \t\r\n/[]#\"'`") == std::string_view::npos;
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
  if (!is_host(host)) {
    throw std::invalid_argument("\"" + std::string(text) +
                                "\" is not an address; write HOST, HOST:PORT or [IPV6]:PORT.");
  }
  return address;
}

std::string Address::text() const {
  const bool ipv6 = host.find(':') != std::string::npos;
  return (ipv6 ? "[" + host + "]" : host) + ":" + std::to_string(port);
}

}  // namespace stackrun::net
