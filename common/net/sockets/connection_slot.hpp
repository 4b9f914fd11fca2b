// One connection's share of a server's connection limits.
#pragma once

#include <atomic>

#include "common/net/time.hpp"

namespace stackrun::net {

/// A link holds it until its socket is really closed. The limiter reads it from another thread.
struct ConnectionSlot {
  std::atomic<Time> last_received;
  std::atomic<bool> evicted;  ///< The link fails at its next read.
};

}  // namespace stackrun::net
