// A limit on rate that allows a burst.
#pragma once

#include <algorithm>

#include "common/net/time.hpp"

namespace stackrun::rooms {

class TokenBucket {
 public:
  constexpr TokenBucket(int per_second, int burst)
      : refill_time_(net::Time(std::chrono::seconds(1)) / per_second), burst_time_(refill_time_ * burst) {}

  [[nodiscard]] bool take(net::Time now, int tokens = 1) {
    const net::Time full_at = std::max(full_at_, now) + refill_time_ * tokens;
    if (full_at - now > burst_time_) return false;
    full_at_ = full_at;
    return true;
  }

  bool full(net::Time now) const { return full_at_ <= now; }

 private:
  net::Time refill_time_;
  net::Time burst_time_;
  net::Time full_at_ = net::Time::min();
};

}  // namespace stackrun::rooms
