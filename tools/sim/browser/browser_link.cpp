#include "tools/sim/browser/browser_link.hpp"

#include <array>
#include <utility>

#include "server/web/frame_size.hpp"
#include "server/web/identity_exchange.hpp"

namespace stackrun::sim {

std::string masked_frame(FrameKind kind, std::string_view payload) {
  constexpr std::string_view mask = "mask";
  const std::uint64_t size = payload.size();
  const int length_bytes = size < 126 ? 0 : (size < 65536 ? 2 : 8);
  const std::uint64_t short_length = length_bytes == 0 ? size : (length_bytes == 2 ? 126 : 127);
  std::string frame = {static_cast<char>(kind), static_cast<char>(0x80U | short_length)};
  for (int index = length_bytes - 1; index >= 0; --index) frame += static_cast<char>(size >> (8 * index));
  frame += mask;
  for (std::size_t index = 0; index < size; ++index)
    frame += static_cast<char>(payload[index] ^ mask[index % mask.size()]);
  return frame;
}

std::string websocket_request(const std::string& host, const std::string& origin) {
  return "GET /play HTTP/1.1\r\nHost: " + host + (origin.empty() ? "" : "\r\nOrigin: " + origin) +
         "\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
         "Sec-WebSocket-Extensions: permessage-deflate\r\nSec-WebSocket-Key: "
         "dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n";
}

AnswerNonce answer_with(std::optional<net::BrowserKey> key, std::string origin) {
  return [key = std::move(key), origin = std::move(origin)](std::string_view nonce) {
    return web::identity_exchange_version + (key ? key->prove(web::identity_statement(origin, nonce)) : "");
  };
}

void BrowserLink::flush() {
  if (!unsent_.empty()) unsent_.erase(0, transport_->write(unsent_));
}

void BrowserLink::decode() {
  if (!upgraded_) {
    const std::size_t end = undecoded_.find("\r\n\r\n");
    if (end == std::string::npos) return;
    upgraded_ = undecoded_.starts_with("HTTP/1.1 101");
    if (!upgraded_) failure_ = "The server answered " + undecoded_.substr(0, undecoded_.find('\r')) + ".";
    undecoded_.erase(0, upgraded_ ? end + 4 : std::string::npos);
  }
  while (const std::optional<web::FrameSize> size = web::frame_size(undecoded_)) {
    if (size->payload_bytes > undecoded_.size() - size->header_bytes) return;
    const std::string_view payload =
        std::string_view(undecoded_).substr(size->header_bytes, size->payload_bytes);
    if (!size->is_control && !answer_) {
      unread_ += payload;
    } else if (!size->is_control && !payload.empty()) {
      unsent_ += masked_frame(FrameKind::binary, std::exchange(answer_, nullptr)(payload.substr(1)));
    }
    undecoded_.erase(0, size->header_bytes + payload.size());
  }
}

std::size_t BrowserLink::read(std::span<char> into) {
  while (unread_.empty() && failure_.empty()) {
    const std::size_t count = transport_->read(into);
    if (count == 0) break;
    undecoded_.append(into.data(), count);
    decode();
  }
  flush();
  const std::size_t count = unread_.copy(into.data(), into.size());
  unread_.erase(0, count);
  return count;
}

std::size_t BrowserLink::write(std::string_view bytes) {
  flush();
  if (answer_ || !unsent_.empty()) return 0;
  bytes = bytes.substr(0, web::WebSocketLink::max_message_bytes);
  unsent_ = masked_frame(FrameKind::binary, bytes);
  flush();
  return bytes.size();
}

const std::string& BrowserLink::failure() const {
  return failure_.empty() ? transport_->failure() : failure_;
}

}  // namespace stackrun::sim
