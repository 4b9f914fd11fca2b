// A browser's end of a WebSocket to a server, for load and for tests. It trusts the server's frames.
#pragma once

#include <optional>

#include "common/net/link.hpp"
#include "common/net/sockets/browser_key.hpp"

namespace stackrun::sim {

/// A frame's first byte. All but `binary_start` end their message.
enum class FrameKind : unsigned char {
  binary_start = 0x02,
  continuation = 0x80,
  text = 0x81,
  binary = 0x82,
  close = 0x88,
  ping = 0x89,
  pong = 0x8A
};

std::string masked_frame(FrameKind kind, std::string_view payload);
/// With no Origin header if `origin` is empty.
std::string websocket_request(const std::string& host, const std::string& origin);

/// Gives the page's first message for the server's nonce.
using AnswerNonce = std::function<std::string(std::string_view nonce)>;
/// As the page at `origin` does. Without a key, as a guest.
AnswerNonce answer_with(std::optional<net::BrowserKey> key, std::string origin);

/// Takes no bytes until it has answered the nonce.
class BrowserLink final : public net::Link {
 public:
  BrowserLink(std::unique_ptr<net::Link> transport, std::string request, AnswerNonce answer)
      : transport_(std::move(transport)), answer_(std::move(answer)), unsent_(std::move(request)) {}

  std::size_t read(std::span<char> into) override;
  std::size_t write(std::string_view bytes) override;
  const std::string& failure() const override;
  std::string address() const override { return transport_->address(); }

 private:
  void flush();
  void decode();

  std::unique_ptr<net::Link> transport_;
  AnswerNonce answer_;  ///< Until it is used.
  std::string unsent_;
  std::string undecoded_;
  std::string unread_;
  bool upgraded_ = false;
  std::string failure_;
};

}  // namespace stackrun::sim
