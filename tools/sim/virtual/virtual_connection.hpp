// A simulated TCP connection on a virtual clock, with seeded faults.
#pragma once

#include <array>
#include <deque>

#include "common/core/random.hpp"
#include "common/net/link.hpp"
#include "common/net/time.hpp"

namespace stackrun::sim {

struct NetworkConditions {
  int rtt_ms = 0;
  int jitter_ms = 0;  ///< Each packet, each way, takes up to this much longer.
  int stall_ms = 0;   ///< Both ways freeze for this long about every ten seconds.
};

class VirtualConnection : public std::enable_shared_from_this<VirtualConnection> {
 public:
  enum Side { client, server };

  /// `now` is the simulation's clock, and must outlive the connection.
  VirtualConnection(const net::Time& now, NetworkConditions conditions, std::uint64_t seed);

  /// Call once for each side.
  std::unique_ptr<net::Link> make_link(Side side, std::string address = "127.0.0.1",
                                       std::string identity = {});

  /// Sets the ready flag of the server's end if it is readable or writable, as an event loop would.
  void notify_ready();

  /// Nothing arrives for this long, and then everything does.
  void freeze(net::Time duration) { frozen_until_ = std::max(frozen_until_, now_ + duration); }
  /// Both ends learn that the connection has gone. What was on its way is lost.
  void cut() { cut_ = true; }
  /// Changes one byte of the next write from this side.
  void garble(Side from) { directions_[from].garble_next = true; }
  /// Limits the bytes on their way from this side, as full socket buffers do.
  void set_capacity(Side from, std::size_t bytes) { directions_[from].capacity_bytes = bytes; }
  std::int64_t packets_from(Side from) const { return directions_[from].packets_sent; }

 private:
  class End;
  struct Packet {
    net::Time arrival;
    std::string bytes;
  };
  struct Direction {
    std::deque<Packet> packets;
    std::size_t bytes = 0;
    std::size_t capacity_bytes = 128 * 1024;
    std::int64_t packets_sent = 0;
    bool closed = false;
    bool garble_next = false;
    bool writer_blocked = false;

    std::size_t free_bytes() const { return capacity_bytes - std::min(bytes, capacity_bytes); }
  };

  std::size_t write(Side from, std::string_view bytes);
  std::size_t read(Side from, std::span<char> into);
  bool has_arrived(Side from);
  bool has_ended(Side from);
  bool frozen();
  net::Time time_to_next_stall();

  const net::Time& now_;
  NetworkConditions conditions_;
  Random random_;
  std::array<Direction, 2> directions_;  ///< By the side that sends.
  net::Time next_stall_;
  net::Time frozen_until_{};
  bool cut_ = false;
  net::ReadyFlag* ready_flag_ = nullptr;
};

}  // namespace stackrun::sim
