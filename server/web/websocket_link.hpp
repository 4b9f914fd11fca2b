// The server's end of a link whose bytes travel in binary WebSocket messages over another link.
#pragma once

#include "common/net/link.hpp"

namespace stackrun::web {

struct Request;

/// It answers pings and closes as it reads. A write of up to a TLS record is one write of the transport.
class WebSocketLink final : public net::Link {
 public:
  static constexpr std::size_t max_message_bytes = 64 * 1024;

  /// Answers `request`, and has failed if that is no valid handshake. `unread` is what followed the request.
  WebSocketLink(std::unique_ptr<net::Link> transport, const Request& request, std::string unread);
  ~WebSocketLink() override;

  /// Gives bytes of one message only.
  std::size_t read(std::span<char> into) override;
  /// Bytes that are not taken must be offered again, because they may be half sent.
  std::size_t write(std::string_view bytes) override;
  const std::string& failure() const override;
  std::string address() const override;
  std::string identity() const override;
  bool set_when_ready(net::ReadyFlag& ready_flag) override;

  /// Appends what has arrived of the next message, and gives whether that is all of it. Past `max_bytes` in
  /// `message`, the link fails.
  bool read_message(std::string& message, std::size_t max_bytes);
  void set_identity(std::string identity);
  /// Moving this to another loop moves the whole link.
  net::Link& transport();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace stackrun::web
