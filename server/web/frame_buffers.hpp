// The stream in memory that Beast's WebSocket reads and writes in place of a socket.
#pragma once

#include "common/net/sockets/asio.hpp"
#include "server/rooms/token_bucket.hpp"
#include "server/web/frame_size.hpp"
#include "server/web/websocket_link.hpp"
// After Asio.
#include <boost/beast/core/role.hpp>

namespace stackrun::web {

/// Beast's synchronous calls cost least, but cannot wait, and take any error as final. So it is given one
/// whole frame at a time, and is called only while `has_input`.
class FrameBuffers {
 public:
  /// Thrown through Beast when it reads on after a frame with no data, and the next has not arrived. It is
  /// between frames then, so the call can be repeated.
  struct NoWholeFrame {};

  using executor_type = net::asio::io_context::executor_type;

  explicit FrameBuffers(std::string unread) : input_(std::move(unread)) {}

  void append_input(std::string_view bytes) {
    input_.erase(0, std::exchange(given_bytes_, 0));
    if (input_.empty() && input_.capacity() > kept_capacity_bytes) input_.shrink_to_fit();
    input_ += bytes;
  }
  bool has_input() const { return unreturned_bytes_ > 0 || next_frame(); }
  /// Takes the count of bytes that a read of Beast's has given.
  void count_returned(std::size_t bytes) { unreturned_bytes_ -= bytes; }
  /// From here on, Beast reads the end of the stream.
  void end_input() { ended_ = true; }

  std::string_view output() const { return output_; }
  void discard_output(std::size_t bytes) {
    output_.erase(0, bytes);
    if (output_.empty() && output_.capacity() > kept_capacity_bytes) output_.shrink_to_fit();
  }

  // For Beast.

  /// For a timer that is never set. The loop is never run, so the stream belongs to no thread.
  executor_type get_executor() const { return idle_loop_->get_executor(); }

  template <class Buffers>
  std::size_t read_some(const Buffers& into, net::ErrorCode& error) {
    error = frame_bytes_left_ == 0 ? begin_frame() : net::ErrorCode();
    const std::size_t count =
        net::asio::buffer_copy(into, net::asio::buffer(input_.data() + given_bytes_, frame_bytes_left_));
    given_bytes_ += count;
    frame_bytes_left_ -= count;
    return count;
  }

  template <class Buffers>
  std::size_t write_some(const Buffers& from, net::ErrorCode& error) {
    error = {};
    const std::size_t before = output_.size();
    const auto end = net::asio::buffer_sequence_end(from);
    for (auto part = net::asio::buffer_sequence_begin(from); part != end; ++part) {
      const net::asio::const_buffer bytes = *part;
      output_.append(static_cast<const char*>(bytes.data()), bytes.size());
    }
    return output_.size() - before;
  }

  // Beast requires these to be declared, and never calls them.
  template <class Buffers>
  std::size_t read_some(const Buffers& into);
  template <class Buffers>
  std::size_t write_some(const Buffers& from);

  friend void teardown(boost::beast::role_type /*role*/, FrameBuffers& /*stream*/, net::ErrorCode& error) {
    error = {};
  }

 private:
  static constexpr std::size_t kept_capacity_bytes = 4096;

  static std::shared_ptr<net::asio::io_context> shared_idle_loop() {
    static const auto loop = std::make_shared<net::asio::io_context>();
    return loop;
  }

  /// The header alone of a frame that is too large, which is enough for Beast to refuse it.
  std::optional<FrameSize> next_frame() const {
    const std::string_view rest = std::string_view(input_).substr(given_bytes_);
    std::optional<FrameSize> size = frame_size(rest);
    if (size && size->payload_bytes > WebSocketLink::max_message_bytes) size->payload_bytes = 0;
    return size && size->header_bytes + size->payload_bytes <= rest.size() ? size : std::nullopt;
  }

  net::ErrorCode begin_frame() {
    if (ended_) return net::asio::error::eof;
    const std::optional<FrameSize> size = next_frame();
    if (!size) throw NoWholeFrame();
    const std::size_t data_bytes = size->is_control ? 0 : size->payload_bytes;
    if (data_bytes == 0 && !dataless_frames_.take(net::steady_now()))
      return net::asio::error::no_buffer_space;
    frame_bytes_left_ = size->header_bytes + size->payload_bytes;
    unreturned_bytes_ += data_bytes;
    return {};
  }

  std::string input_;
  std::string output_;
  std::size_t given_bytes_ = 0;       ///< Of `input_`.
  std::size_t frame_bytes_left_ = 0;  ///< Of the frame that Beast is being given.
  std::size_t unreturned_bytes_ = 0;  ///< Of that frame's data.
  bool ended_ = false;
  /// The limits on a player's messages never see these.
  rooms::TokenBucket dataless_frames_{8, 64};
  std::shared_ptr<net::asio::io_context> idle_loop_ = shared_idle_loop();
};

}  // namespace stackrun::web
