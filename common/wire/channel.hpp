// Sends and receives framed protobuf messages over a link.
#pragma once

#include <cstdint>

#include "common/net/link.hpp"
#include "common/wire/frame.hpp"

namespace stackrun::wire {

/// Nothing is written until `flush`, so that what one tick produces leaves as one packet.
class Channel {
 public:
  Channel(std::unique_ptr<net::Link> link, std::size_t max_frame_bytes)
      : link_(std::move(link)), max_frame_bytes_(max_frame_bytes) {}

  /// Gives the next message if it has arrived whole. Throws ProtocolError.
  bool receive(google::protobuf::MessageLite& message);
  void send(const google::protobuf::MessageLite& message) { append_frame(outbox_, message); }
  void send_frame(std::string_view frame) { outbox_ += frame; }
  void flush();

  std::size_t backlog_bytes() const { return outbox_.size(); }
  std::size_t last_frame_bytes() const { return last_frame_bytes_; }
  std::uint64_t bytes_received() const { return bytes_received_; }
  net::Link& link() { return *link_; }
  const net::Link& link() const { return *link_; }

 private:
  bool read_more();

  std::unique_ptr<net::Link> link_;
  std::size_t max_frame_bytes_;
  std::string inbox_;
  std::size_t inbox_taken_ = 0;
  std::size_t last_frame_bytes_ = 0;
  std::string outbox_;
  std::uint64_t bytes_received_ = 0;
};

}  // namespace stackrun::wire
