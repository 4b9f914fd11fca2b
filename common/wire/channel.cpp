#include "common/wire/channel.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace stackrun::wire {
namespace {

/// A buffer that one large message has grown is given back, so that idle connections stay small.
void discard_front(std::string& buffer, std::size_t count) {
  constexpr std::size_t kept_capacity_bytes = 4096;
  buffer.erase(0, count);
  if (buffer.empty() && buffer.capacity() > kept_capacity_bytes) buffer.shrink_to_fit();
}

}  // namespace

bool Channel::receive(google::protobuf::MessageLite& message) {
  do {
    std::string_view unread = std::string_view(inbox_).substr(inbox_taken_);
    if (!unread.empty() && take_frame(unread, max_frame_bytes_, message)) {
      last_frame_bytes_ = inbox_.size() - unread.size() - inbox_taken_;
      inbox_taken_ += last_frame_bytes_;
      return true;
    }
  } while (read_more());
  return false;
}

bool Channel::read_more() {
  if (inbox_taken_ > 0) discard_front(inbox_, std::exchange(inbox_taken_, 0));
  std::array<char, 16 * 1024> buffer;
  const std::size_t count = link_->read(buffer);
  if (count == 0) return false;
  inbox_.append(buffer.data(), count);
  bytes_received_ += count;
  return true;
}

void Channel::send_shared(const SharedBytes& bytes) {
  constexpr std::size_t max_copied_bytes = 4096;
  if (bytes->size() <= max_copied_bytes) return send_frame(*bytes);
  chunk_bytes_ += outbox_.size() + bytes->size();
  shared_bytes_ += bytes->size();
  if (!outbox_.empty()) chunks_.push_back({std::make_shared<std::string>(std::exchange(outbox_, {}))});
  chunks_.push_back({bytes, true});
}

std::size_t Channel::flush(std::size_t max_bytes) {
  std::size_t total = 0;
  for (; !chunks_.empty(); chunks_.erase(chunks_.begin())) {
    Chunk& chunk = chunks_.front();
    const std::size_t count = write(std::string_view(*chunk.bytes).substr(chunk.written), max_bytes - total);
    chunk.written += count;
    chunk_bytes_ -= count;
    if (chunk.shared) shared_bytes_ -= count;
    total += count;
    if (chunk.written < chunk.bytes->size()) return total;
    max_bytes = std::max(max_bytes, total);
  }
  const std::size_t count = write(outbox_, max_bytes - total);
  discard_front(outbox_, count);
  return total + count;
}

std::size_t Channel::write(std::string_view bytes, std::size_t max_bytes) {
  constexpr std::size_t tls_record_bytes = 16 * 1024;
  bytes = bytes.substr(0, std::max(max_bytes, std::min(untaken_bytes_, tls_record_bytes)));
  const std::size_t count = bytes.empty() ? 0 : link_->write(bytes);
  untaken_bytes_ = bytes.size() - count;
  return count;
}

}  // namespace stackrun::wire
