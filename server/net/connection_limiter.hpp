// Counts connections, in all and by address, and gives each a permit while there is room.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "common/net/permit.hpp"
#include "server/rooms/token_bucket.hpp"

namespace stackrun::server_net {

/// One thread uses it. Any thread may drop a permit, which frees its place.
class ConnectionLimiter {
 public:
  /// Clients speak at least every two seconds.
  static constexpr net::Time dead_after = std::chrono::seconds(3);

  struct Limits {
    int in_all = 0;
    int per_address =
        0;  ///< Also how many new ones an address may open a second, after a burst of 4 times it.
    bool replaces_dead = false;  ///< At a limit, a newcomer takes the place of a dead one from its address.
  };

  struct Decision {
    std::shared_ptr<net::Permit> permit;
    std::string_view refusal;  ///< One sentence, if there is no permit.
  };

  explicit ConnectionLimiter(const Limits& limits) : limits_(limits) {}

  Decision admit(const std::string& address, net::Time now);
  /// Any thread may ask.
  int count() const { return *count_; }

 private:
  struct Household {
    rooms::TokenBucket pace;
    std::vector<std::weak_ptr<net::Permit>> permits;
  };

  static std::shared_ptr<net::Permit> find_dead(const Household& household, net::Time now);
  void forget_departed(net::Time now);

  Limits limits_;
  std::shared_ptr<std::atomic<int>> count_ = std::make_shared<std::atomic<int>>();
  std::map<std::string, Household> households_;
  net::Time next_sweep_{};
};

}  // namespace stackrun::server_net
