// Checks passwords, and limits how fast one address can guess them.
#pragma once

#include <mutex>
#include <string>

#include "server/rooms/guess_throttle.hpp"

namespace stackrun::rooms {

/// Any loop may call it.
class PasswordThrottle {
 public:
  /// Throws Refusal unless `expected` is empty or `given` equals it. `guarded` names what it is for, as the
  /// subject of a sentence.
  void check(const std::string& expected, const std::string& given, std::string_view guarded,
             const std::string& address, net::Time now);

 private:
  std::mutex mutex_;
  GuessThrottle throttle_;
};

}  // namespace stackrun::rooms
