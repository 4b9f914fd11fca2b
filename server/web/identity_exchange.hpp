// The first two messages of a WebSocket, by which a page proves its key. docs/protocol.md has their layout.
#pragma once

#include "server/web/websocket_link.hpp"

namespace stackrun::web {

inline constexpr char identity_exchange_version = 1;
inline constexpr std::size_t nonce_bytes = 32;

/// What the page signs.
std::string identity_statement(std::string_view origin, std::string_view nonce);

class IdentityExchange {
 public:
  enum class Status { waiting, done, refused };

  /// `link` must outlive it.
  IdentityExchange(WebSocketLink& link, std::string_view origin);

  /// After `done` the link has its identity, or none for a guest. While `waiting`, the link may have failed.
  Status advance();

 private:
  WebSocketLink& link_;
  std::string statement_;
  std::string unsent_;
  std::string answer_;
};

}  // namespace stackrun::web
