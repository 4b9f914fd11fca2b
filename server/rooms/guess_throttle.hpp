// Limits how fast one address can guess a secret.
#pragma once

#include <map>
#include <string>

#include "server/rooms/token_bucket.hpp"

namespace stackrun::rooms {

class GuessThrottle {
 public:
  /// Only wrong guesses count. Past the limit even a right one is not allowed, so guessing learns nothing.
  [[nodiscard]] bool allows(const std::string& address, bool is_right, net::Time now) {
    std::erase_if(by_address_, [&](const auto& entry) { return entry.second.full(now); });
    TokenBucket& rate_limit = by_address_.try_emplace(address, guess_rate_limit).first->second;
    TokenBucket spent = rate_limit;
    if (!spent.take(now, guess_cost)) return false;
    if (!is_right) rate_limit = spent;
    return true;
  }

 private:
  /// Sixteen friends behind one address may each mistype once; after that, one guess every five seconds.
  static constexpr int guess_cost = 5;
  static constexpr TokenBucket guess_rate_limit{1, 16 * guess_cost};

  std::map<std::string, TokenBucket> by_address_;
};

}  // namespace stackrun::rooms
