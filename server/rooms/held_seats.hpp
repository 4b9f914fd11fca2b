// The seats that are held for lost connections, so that a player who comes back can be offered theirs.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "common/net/time.hpp"
#include "proto/wire.pb.h"

namespace stackrun::rooms {

/// Any loop may use it.
class HeldSeats {
 public:
  struct Entry {
    std::string identity;
    net::Time until{};
    pb::HeldSeat seat;
  };

  /// In place of that room's earlier ones.
  void publish(const std::string& code, std::vector<Entry> entries);
  /// Of several, the one that is held longest.
  std::optional<pb::HeldSeat> find(const std::string& identity, net::Time now) const;

 private:
  mutable std::mutex mutex_;
  std::map<std::string, std::vector<Entry>> by_room_;
};

}  // namespace stackrun::rooms
