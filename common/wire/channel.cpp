#include "common/wire/channel.hpp"

#include <array>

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

void Channel::flush() {
  if (!outbox_.empty()) discard_front(outbox_, link_->write(outbox_));
}

}  // namespace stackrun::wire
