// A link over a TCP socket, driven by one Asio event loop.
#pragma once

#include "common/net/address.hpp"
#include "common/net/link.hpp"
#include "common/net/sockets/asio.hpp"
#include "common/net/sockets/connection_slot.hpp"

namespace stackrun::net {

/// The loop reads ahead into a small buffer. The owner calls `read` on its own schedule: a room, once a tick.
class TcpLink final : public Link {
 public:
  /// Takes over an accepted socket.
  explicit TcpLink(Tcp::socket socket);
  /// Starts to connect.
  TcpLink(asio::io_context& loop, const Address& address);
  TcpLink(const TcpLink&) = delete;
  TcpLink& operator=(const TcpLink&) = delete;
  ~TcpLink() override;

  std::size_t read(std::span<char> into) override;
  std::size_t write(std::string_view bytes) override;
  const std::string& failure() const override;
  std::string address() const override;
  bool set_when_ready(ReadyFlag& ready_flag) override;

  /// False if `read` or `write` is sure to do nothing.
  bool may_read() const;
  bool may_write() const;

  // For the server's handshaker.
  /// `on_ready` is called on the loop whenever the socket has become ready, until the link moves or ends.
  void set_ready_callback(std::function<void()> on_ready);
  /// Makes `bytes` the next that are read.
  void put_back(std::string_view bytes);
  void set_address(std::string address);
  void set_slot(std::shared_ptr<ConnectionSlot> slot);
  /// Closes the socket at once, so that it costs no descriptor while it lingers.
  void abort();

  /// Call on the present loop's thread, and leave the link alone until `then` runs on `loop`, which owns it
  /// from there on.
  void move_to(asio::io_context& loop, std::function<void()> then);

 private:
  struct State;
  std::shared_ptr<State> state_;  ///< Shared with waiting handlers, which may outlive the link.
};

}  // namespace stackrun::net
