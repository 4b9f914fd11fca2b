// Sends and receives framed protobuf messages over a link.
#pragma once

#include <cstdint>
#include <vector>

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
  /// Queues the bytes without copying them, unless they are few.
  void send_shared(const SharedBytes& bytes);
  /// Writes about `max_bytes` at most, and gives how many the link took.
  std::size_t flush(std::size_t max_bytes = SIZE_MAX);

  std::size_t backlog_bytes() const { return outbox_.size() + chunk_bytes_; }
  /// Without what is shared with other channels.
  std::size_t copied_backlog_bytes() const { return backlog_bytes() - shared_bytes_; }
  std::size_t backlog_chunks() const { return chunks_.size(); }
  std::size_t last_frame_bytes() const { return last_frame_bytes_; }
  std::uint64_t bytes_received() const { return bytes_received_; }
  net::Link& link() { return *link_; }
  const net::Link& link() const { return *link_; }

 private:
  struct Chunk {
    SharedBytes bytes;
    bool shared = false;
    std::size_t written = 0;
  };

  bool read_more();
  std::size_t write(std::string_view bytes, std::size_t max_bytes);

  std::unique_ptr<net::Link> link_;
  std::size_t max_frame_bytes_;
  std::string inbox_;
  std::size_t inbox_taken_ = 0;
  std::size_t last_frame_bytes_ = 0;
  std::string outbox_;
  std::size_t chunk_bytes_ = 0;
  std::size_t shared_bytes_ = 0;
  std::size_t untaken_bytes_ = 0;  ///< Of the last write. TLS must be offered those again.
  std::vector<Chunk> chunks_;      ///< These leave before the outbox.
  std::uint64_t bytes_received_ = 0;
};

}  // namespace stackrun::wire
