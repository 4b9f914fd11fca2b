// Checks passwords, and limits how fast one address can guess them.
#pragma once

#include <map>
#include <mutex>
#include <string>

#include "server/rooms/token_bucket.hpp"

namespace stackrun::rooms {

/// Any loop may call it.
class PasswordThrottle {
 public:
  /// Throws Refusal unless `expected` is empty or `given` equals it. `guarded` names what it is for, as the
  /// subject of a sentence. Past the limit even the right password is refused, so guessing learns nothing.
  void check(const std::string& expected, const std::string& given, std::string_view guarded,
             const std::string& address, net::Time now);

 private:
  std::mutex mutex_;
  std::map<std::string, TokenBucket> by_address_;
};

}  // namespace stackrun::rooms
