#include "server/net/proxy_header.hpp"

#include <algorithm>
#include <sstream>

#include "common/net/sockets/asio.hpp"
#include "common/wire/protocol.hpp"

namespace stackrun::server_net {
namespace {

using namespace std::string_view_literals;
namespace ip = net::asio::ip;

constexpr std::string_view text_signature = "PROXY ";
constexpr std::size_t max_text_bytes = 107;
constexpr std::string_view binary_signature = "\r\n\r\n\0\r\nQUIT\n"sv;
constexpr std::size_t binary_head_bytes = 16;
constexpr std::size_t max_binary_bytes = 4096;

void require(bool well_formed) {
  if (!well_formed) throw wire::ProtocolError("A connection from a trusted proxy has no valid PROXY header.");
}

std::optional<ProxyHeader> parse_text(std::string_view bytes) {
  const std::size_t end = bytes.substr(0, max_text_bytes).find("\r\n");
  require(end != std::string_view::npos || bytes.size() < max_text_bytes);
  if (end == std::string_view::npos) return std::nullopt;
  std::string signature;
  std::string family;
  std::string client;
  std::istringstream(std::string(bytes.substr(0, end))) >> signature >> family >> client;
  if (family == "UNKNOWN") return ProxyHeader{end + 2};
  net::ErrorCode error;
  const ip::address address = ip::make_address(client, error);
  require(!error && family == (address.is_v4() ? "TCP4" : "TCP6"));
  return ProxyHeader{end + 2, address.to_string()};
}

/// The source's address comes first, then the destination's, then two ports.
template <class Address>
std::string source_in(std::string_view block) {
  typename Address::bytes_type source{};
  require(block.size() >= 2 * source.size() + 4);
  std::copy_n(block.begin(), source.size(), source.begin());
  return Address(source).to_string();
}

std::optional<ProxyHeader> parse_binary(std::string_view bytes) {
  constexpr int local_command = 0x20;
  constexpr int proxy_command = 0x21;
  constexpr int tcp_over_ipv4 = 0x11;
  constexpr int tcp_over_ipv6 = 0x21;
  if (bytes.size() < binary_head_bytes) return std::nullopt;
  const auto byte = [&](std::size_t index) { return static_cast<unsigned char>(bytes[index]); };
  ProxyHeader header{binary_head_bytes + byte(14) * 256U + byte(15)};
  require((byte(12) == local_command || byte(12) == proxy_command) && header.size_bytes <= max_binary_bytes);
  if (bytes.size() < header.size_bytes) return std::nullopt;
  if (byte(12) == local_command) return header;
  const std::string_view block = bytes.substr(binary_head_bytes, header.size_bytes - binary_head_bytes);
  if (byte(13) == tcp_over_ipv4) header.client = source_in<ip::address_v4>(block);
  if (byte(13) == tcp_over_ipv6) header.client = source_in<ip::address_v6>(block);
  return header;
}

}  // namespace

std::optional<ProxyHeader> parse_proxy_header(std::string_view bytes) {
  if (bytes.starts_with(text_signature)) return parse_text(bytes);
  if (bytes.starts_with(binary_signature)) return parse_binary(bytes);
  require(text_signature.starts_with(bytes) || binary_signature.starts_with(bytes));
  return std::nullopt;
}

}  // namespace stackrun::server_net
