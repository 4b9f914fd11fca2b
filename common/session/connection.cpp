#include "common/session/connection.hpp"

#include <algorithm>

#include "common/wire/protocol.hpp"

namespace stackrun::session {
namespace {

using namespace std::chrono_literals;

constexpr net::Time ping_interval = 2s;
constexpr net::Time pong_timeout = 5s;

}  // namespace

void Connection::dial(net::Time now) {
  hang_up();
  channel_.emplace(dial_(), wire::max_server_frame_bytes);
  pb::ClientMessage message;
  *message.mutable_hello() = hello_;
  send(message);
  ping(now);
}

void Connection::hang_up() {
  bytes_of_old_links_ = bytes_received();
  channel_.reset();
}

bool Connection::receive(pb::ServerMessage& message, net::Time now) {
  if (!channel_) return false;
  const std::uint64_t bytes_before = channel_->bytes_received();
  bool received = false;
  while ((received = channel_->receive(message)) && message.has_pong()) {
    if (message.pong() != pings_ || !std::exchange(awaiting_pong_, false)) continue;
    awaits_barrier_ = false;
    round_trips_[pongs_++ % round_trips_.size()] = now - pinged_at_;
  }
  if (channel_->bytes_received() > bytes_before) last_heard_ = now;
  return received;
}

void Connection::send(const pb::ClientMessage& message) {
  if (channel_) channel_->send(message);
}

void Connection::send_barrier(net::Time now) {
  ping(now);
  awaits_barrier_ = true;
}

void Connection::ping(net::Time now) {
  pb::ClientMessage message;
  message.set_ping(pings_ = (pings_ + 1) % 128);
  send(message);
  pinged_at_ = now;
  awaiting_pong_ = true;
}

void Connection::flush(net::Time now) {
  if (!channel_) return;
  // The first ping also waited for the handshake, so the next ones follow at once.
  if (!awaiting_pong_ && (pongs_ < round_trips_.size() || now - pinged_at_ >= ping_interval)) ping(now);
  channel_->flush();
}

std::string Connection::failure(net::Time now) const {
  if (!channel_) return {};
  return silence(now) > pong_timeout ? "The server does not answer." : channel_->link().failure();
}

net::Time Connection::round_trip() const {
  if (pongs_ == 0) return {};
  return *std::min_element(round_trips_.begin(),
                           round_trips_.begin() + std::min(pongs_, round_trips_.size()));
}

net::Time Connection::silence(net::Time now) const {
  return awaiting_pong_ ? now - std::max(pinged_at_, last_heard_) : net::Time{};
}

std::uint64_t Connection::bytes_received() const {
  return bytes_of_old_links_ + (channel_ ? channel_->bytes_received() : 0);
}

}  // namespace stackrun::session
