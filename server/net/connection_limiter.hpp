// Limits the number of connections, in total and by address, and the rate of new ones.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "common/net/sockets/connection_slot.hpp"
#include "server/rooms/token_bucket.hpp"

namespace stackrun::server_net {

/// One thread uses it. Any thread may release a slot.
class ConnectionLimiter {
 public:
  /// A connection that is silent this long counts as dead: clients send a keepalive every two seconds.
  static constexpr net::Time dead_after = std::chrono::seconds(3);

  struct Limits {
    int total = 0;
    /// Also sets the rate of new ones, whose handshakes cost CPU time: a burst of twice as many, and then as
    /// many in each `refill_seconds`, but at least 4 a second.
    int per_address = 0;
    bool replaces_dead = false;  ///< At a limit, a new connection evicts a dead one of its address.
    int refill_seconds = 8;
  };

  struct Decision {
    std::shared_ptr<net::ConnectionSlot> slot;
    std::string_view refusal;  ///< One sentence, if there is no slot.
  };

  explicit ConnectionLimiter(const Limits& limits) : limits_(limits) {}

  /// Ends no connection.
  void set_limits(const Limits& limits);
  Decision admit(const std::string& address, net::Time now);
  /// Any thread may ask.
  int count() const { return *count_; }

 private:
  struct AddressEntry {
    rooms::TokenBucket rate_limit;
    std::vector<std::weak_ptr<net::ConnectionSlot>> slots;
  };

  static std::shared_ptr<net::ConnectionSlot> find_dead(const AddressEntry& entry, net::Time now);
  void prune(net::Time now);

  Limits limits_;
  std::shared_ptr<std::atomic<int>> count_ = std::make_shared<std::atomic<int>>();
  std::map<std::string, AddressEntry> by_address_;
  net::Time next_sweep_{};
};

}  // namespace stackrun::server_net
