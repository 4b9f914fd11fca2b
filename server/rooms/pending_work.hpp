// Lets a room or the lobby skip its peers until one of them has work, instead of polling each in every tick.
#pragma once

#include <algorithm>

#include "common/net/link.hpp"
#include "common/net/time.hpp"

namespace stackrun::rooms {

struct PendingWork {
  net::ReadyFlag ready_flag;          ///< Some peer may have something to read.
  bool wants_flush = false;           ///< Some peer may have something to send.
  net::Time next_check = net::never;  ///< When the peers must be served even if nothing arrives.

  void check_by(net::Time time) { next_check = std::min(next_check, time); }

  /// Gives whether the peers must be served now. Serving them sets the next check.
  bool take(net::Time now) {
    if (!ready_flag.is_set && now < next_check) return false;
    ready_flag.is_set = false;
    next_check = net::never;
    return true;
  }
};

}  // namespace stackrun::rooms
