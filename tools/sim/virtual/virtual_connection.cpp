#include "tools/sim/virtual/virtual_connection.hpp"

#include <utility>

namespace stackrun::sim {

using std::chrono::milliseconds;

class VirtualConnection::End final : public net::Link {
 public:
  End(std::shared_ptr<VirtualConnection> connection, Side side, std::string address, std::string identity)
      : connection_(std::move(connection)),
        side_(side),
        address_(std::move(address)),
        identity_(std::move(identity)) {}
  ~End() override {
    connection_->directions_[side_].closed = true;
    if (side_ == server) connection_->ready_flag_ = nullptr;
  }

  std::size_t read(std::span<char> into) override {
    const Side other = side_ == client ? server : client;
    const std::size_t count = connection_->read(other, into);
    if (count == 0 && connection_->has_ended(other)) failure_ = "The connection was closed.";
    return count;
  }
  std::size_t write(std::string_view bytes) override { return connection_->write(side_, bytes); }
  const std::string& failure() const override { return failure_; }
  std::string address() const override { return address_; }
  std::string identity() const override { return identity_; }
  bool set_when_ready(net::ReadyFlag& ready_flag) override {
    if (side_ == server) connection_->ready_flag_ = &ready_flag;
    return side_ == server;
  }

 private:
  std::shared_ptr<VirtualConnection> connection_;
  Side side_;
  std::string address_;
  std::string identity_;
  std::string failure_;
};

VirtualConnection::VirtualConnection(const net::Time& now, NetworkConditions conditions, std::uint64_t seed)
    : now_(now), conditions_(conditions), random_{seed}, next_stall_(now + time_to_next_stall()) {}

std::unique_ptr<net::Link> VirtualConnection::make_link(Side side, std::string address,
                                                        std::string identity) {
  return std::make_unique<End>(shared_from_this(), side, std::move(address), std::move(identity));
}

net::Time VirtualConnection::time_to_next_stall() { return milliseconds(random_.between(5'000, 15'000)); }

bool VirtualConnection::frozen() {
  while (conditions_.stall_ms > 0 && now_ >= next_stall_) {
    const net::Time end = next_stall_ + milliseconds(conditions_.stall_ms);
    frozen_until_ = std::max(frozen_until_, end);
    next_stall_ = end + time_to_next_stall();
  }
  return now_ < frozen_until_;
}

std::size_t VirtualConnection::write(Side from, std::string_view bytes) {
  Direction& direction = directions_[from];
  direction.writer_blocked = bytes.size() > direction.free_bytes();
  bytes = bytes.substr(0, direction.free_bytes());
  if (bytes.empty()) return 0;
  const net::Time delay{conditions_.rtt_ms * 500 + random_.between(0, conditions_.jitter_ms * 1000)};
  // The delay of a packet that is sent during a stall counts from the stall's end.
  Packet packet{(frozen() ? frozen_until_ : now_) + delay, std::string(bytes)};
  if (std::exchange(direction.garble_next, false)) {
    char& byte = packet.bytes[random_.below(static_cast<int>(bytes.size()))];
    byte = static_cast<char>(byte ^ random_.between(1, 255));
  }
  direction.packets.push_back(std::move(packet));
  direction.bytes += bytes.size();
  ++direction.packets_sent;
  return bytes.size();
}

void VirtualConnection::notify_ready() {
  const bool writable = directions_[server].writer_blocked && directions_[server].free_bytes() > 0;
  if (ready_flag_ != nullptr && (has_arrived(client) || has_ended(client) || writable)) ready_flag_->set();
}

bool VirtualConnection::has_arrived(Side from) {
  const Direction& direction = directions_[from];
  return !direction.packets.empty() && !cut_ && direction.packets.front().arrival <= now_ && !frozen();
}

std::size_t VirtualConnection::read(Side from, std::span<char> into) {
  if (!has_arrived(from)) return 0;
  Direction& direction = directions_[from];
  std::string& bytes = direction.packets.front().bytes;
  const std::size_t count = bytes.copy(into.data(), into.size());
  bytes.erase(0, count);
  direction.bytes -= count;
  if (bytes.empty()) direction.packets.pop_front();
  return count;
}

bool VirtualConnection::has_ended(Side from) {
  return cut_ || (directions_[from].closed && directions_[from].packets.empty() && !frozen());
}

}  // namespace stackrun::sim
