// The one-time codes with which a device is paired with another's profile.
#pragma once

#include <functional>
#include <mutex>

#include "server/rooms/guess_throttle.hpp"

namespace stackrun::rooms {

/// Any loop may use it.
class PairingCodes {
 public:
  static constexpr std::chrono::seconds lifetime = std::chrono::minutes(5);

  /// Gives a new code, such as "BCD-F34-GHJ". It takes memory until it is withdrawn or used.
  std::string offer(const std::string& key, const std::function<std::uint64_t()>& entropy, net::Time now);
  void withdraw(const std::string& code);

  enum class Use { look, spend };
  /// Gives the key that offered the code. Throws Refusal.
  std::string offering_key(const std::string& typed, Use use, const std::string& address, net::Time now);

 private:
  struct Offer {
    std::string key;
    net::Time until{};
  };

  std::mutex mutex_;
  std::map<std::string, Offer> by_code_;
  GuessThrottle throttle_;
};

}  // namespace stackrun::rooms
