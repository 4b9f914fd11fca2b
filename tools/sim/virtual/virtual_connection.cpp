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
    connection_->lanes_[side_].closed = true;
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

VirtualConnection::VirtualConnection(const net::Time& now, Conditions conditions, std::uint64_t seed)
    : now_(now), conditions_(conditions), random_{seed}, next_stall_(now + time_to_next_stall()) {}

std::unique_ptr<net::Link> VirtualConnection::plug(Side side, std::string address, std::string identity) {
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
  Lane& lane = lanes_[from];
  lane.writer_waits = bytes.size() > lane.room();
  bytes = bytes.substr(0, lane.room());
  if (bytes.empty()) return 0;
  const net::Time delay{conditions_.rtt_ms * 500 + random_.between(0, conditions_.jitter_ms * 1000)};
  // A packet that is sent into a stall starts its journey when the stall ends.
  Packet packet{(frozen() ? frozen_until_ : now_) + delay, std::string(bytes)};
  if (std::exchange(lane.garble_next, false)) {
    char& victim = packet.bytes[random_.below(static_cast<int>(bytes.size()))];
    victim = static_cast<char>(victim ^ random_.between(1, 255));
  }
  lane.packets.push_back(std::move(packet));
  lane.bytes += bytes.size();
  ++lane.packets_sent;
  return bytes.size();
}

void VirtualConnection::announce() {
  const bool has_room = lanes_[server].writer_waits && lanes_[server].room() > 0;
  if (ready_flag_ != nullptr && (has_arrived(client) || has_ended(client) || has_room)) ready_flag_->set();
}

bool VirtualConnection::has_arrived(Side from) {
  const Lane& lane = lanes_[from];
  return !lane.packets.empty() && !cut_ && lane.packets.front().arrival <= now_ && !frozen();
}

std::size_t VirtualConnection::read(Side from, std::span<char> into) {
  if (!has_arrived(from)) return 0;
  Lane& lane = lanes_[from];
  std::string& bytes = lane.packets.front().bytes;
  const std::size_t count = bytes.copy(into.data(), into.size());
  bytes.erase(0, count);
  lane.bytes -= count;
  if (bytes.empty()) lane.packets.pop_front();
  return count;
}

bool VirtualConnection::has_ended(Side from) {
  return cut_ || (lanes_[from].closed && lanes_[from].packets.empty() && !frozen());
}

}  // namespace stackrun::sim
