#include "server/web/websocket_link.hpp"

#include "server/web/frame_buffers.hpp"
#include "server/web/request.hpp"
// After Asio.
#include <boost/beast/websocket/stream.hpp>

namespace stackrun::web {
namespace {

namespace websocket = boost::beast::websocket;

/// With its header, a frame fills one TLS record.
constexpr std::size_t max_sent_payload_bytes = 16 * 1024 - 4;
/// Only pongs that are never read can reach it.
constexpr std::size_t max_unsent_bytes = 32 * 1024;

}  // namespace

struct WebSocketLink::State {
  State(std::unique_ptr<net::Link> taken, std::string unread)
      : transport(std::move(taken)), stream(std::move(unread)) {}

  FrameBuffers& buffers() { return stream.next_layer(); }

  /// Gives whether nothing is left to send.
  bool flush() {
    if (!buffers().output().empty()) buffers().discard_output(transport->write(buffers().output()));
    return buffers().output().empty();
  }

  void record(const net::ErrorCode& error) {
    if (error == websocket::error::closed) {
      failure = "The connection was closed.";
    } else if (error == net::asio::error::no_buffer_space) {
      failure = "Too many frames with no data were sent.";
    } else if (error) {
      failure = "The WebSocket failed (" + error.message() + ").";
    }
  }

  /// Gives nothing if it has to wait or has failed, and may give 0 at the end of a message.
  std::optional<std::size_t> read_some(std::span<char> into) {
    while (failure.empty()) {
      if (!buffers().has_input()) {
        std::array<char, 16 * 1024> arrived;
        const std::size_t count = transport->read(arrived);
        if (count == 0) break;
        buffers().append_input({arrived.data(), count});
      } else if (const std::optional<std::size_t> count = decode(into)) {
        return count;
      }
    }
    if (!flush() && buffers().output().size() > max_unsent_bytes) failure = "The client stopped reading.";
    return std::nullopt;
  }

  std::optional<std::size_t> decode(std::span<char> into) try {
    net::ErrorCode error;
    const std::size_t count = stream.read_some(net::asio::buffer(into.data(), into.size()), error);
    buffers().count_returned(count);
    record(error);
    if (!error && stream.got_text()) failure = "A WebSocket message is text, and must be binary.";
    return failure.empty() ? std::optional(count) : std::nullopt;
  } catch (const FrameBuffers::NoWholeFrame&) {
    return std::nullopt;
  }

  std::unique_ptr<net::Link> transport;
  std::string failure;
  std::size_t framed_bytes = 0;  ///< Of the writer's, which are in a frame but not yet reported as taken.
  websocket::stream<FrameBuffers, false> stream;
  std::string identity;
};

WebSocketLink::WebSocketLink(std::unique_ptr<net::Link> transport, const Request& request, std::string unread)
    : state_(std::make_unique<State>(std::move(transport), std::move(unread))) {
  auto& stream = state_->stream;
  stream.binary(true);
  stream.auto_fragment(false);
  stream.read_message_max(max_message_bytes);
  stream.set_option(websocket::stream_base::decorator(
      [](websocket::response_type& response) { response.set(http::field::server, "Stackrun"); }));
  net::ErrorCode error;
  stream.accept(static_cast<const http::request<http::empty_body>&>(request), error);
  state_->record(error);
}

WebSocketLink::~WebSocketLink() {
  state_->buffers().end_input();
  net::ErrorCode unanswered;
  if (state_->stream.is_open()) {
    state_->stream.close(state_->failure.empty() ? websocket::normal : websocket::policy_error, unanswered);
  }
  state_->flush();
}

std::size_t WebSocketLink::read(std::span<char> into) {
  while (const std::optional<std::size_t> count = state_->read_some(into)) {
    if (*count > 0) return *count;
  }
  return 0;
}

bool WebSocketLink::read_message(std::string& message, std::size_t max_bytes) {
  std::array<char, 256> part;
  while (const std::optional<std::size_t> count = state_->read_some(part)) {
    message.append(part.data(), *count);
    if (message.size() > max_bytes) {
      state_->failure = "A WebSocket message is too long.";
    } else if (state_->stream.is_message_done()) {
      return true;
    }
  }
  return false;
}

std::size_t WebSocketLink::write(std::string_view bytes) {
  State& state = *state_;
  std::size_t taken = 0;
  while (taken < bytes.size() && state.failure.empty()) {
    if (state.framed_bytes == 0) {
      const std::string_view payload = bytes.substr(taken, max_sent_payload_bytes);
      net::ErrorCode error;
      state.framed_bytes = state.stream.write(net::asio::buffer(payload.data(), payload.size()), error);
      state.record(error);
    }
    if (!state.flush()) break;
    const std::size_t count = std::min(state.framed_bytes, bytes.size() - taken);
    state.framed_bytes -= count;
    taken += count;
  }
  return taken;
}

const std::string& WebSocketLink::failure() const {
  return state_->failure.empty() ? state_->transport->failure() : state_->failure;
}

std::string WebSocketLink::address() const { return state_->transport->address(); }

std::string WebSocketLink::identity() const { return state_->identity; }

bool WebSocketLink::set_when_ready(net::ReadyFlag& ready_flag) {
  return state_->transport->set_when_ready(ready_flag);
}

void WebSocketLink::set_identity(std::string identity) { state_->identity = std::move(identity); }

net::Link& WebSocketLink::transport() { return *state_->transport; }

}  // namespace stackrun::web
