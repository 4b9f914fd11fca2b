// The identities whose ranked duel is not decided yet.
#pragma once

#include <map>
#include <mutex>
#include <string>

#include "server/rooms/refusal.hpp"

namespace stackrun::rooms {

/// Any loop may use it.
class OpenDuels {
 public:
  void add(const std::string& identity, const std::string& room_code) {
    const std::scoped_lock lock(mutex_);
    rooms_[identity] = room_code;
  }

  void end(const std::string& room_code) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(rooms_, [&](const auto& duel) { return duel.second == room_code; });
  }

  /// Throws Refusal if the identity has one.
  void require_none(const std::string& identity) const {
    const std::scoped_lock lock(mutex_);
    if (rooms_.contains(identity)) throw Refusal("Your last ranked duel is not decided yet.");
  }

 private:
  mutable std::mutex mutex_;
  std::map<std::string, std::string> rooms_;  ///< By identity.
};

}  // namespace stackrun::rooms
