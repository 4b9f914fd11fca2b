// A server's address as people type it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace stackrun::net {

inline constexpr std::uint16_t default_port = 7450;

struct Address {
  std::string host;
  std::uint16_t port = default_port;

  bool operator==(const Address&) const = default;

  /// Reads `host`, `host:port`, `::1` or `[::1]:port`. Throws std::invalid_argument with one sentence.
  static Address parse(std::string_view text, std::uint16_t fallback_port = default_port);
  std::string text() const;
};

}  // namespace stackrun::net
