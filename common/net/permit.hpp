// A connection's place within a server's limits.
#pragma once

#include <atomic>

#include "common/net/time.hpp"

namespace stackrun::net {

/// A link holds it until its socket is really closed. Whoever gave it out looks at it from another thread.
struct Permit {
  std::atomic<Time> last_heard;
  std::atomic<bool> revoked;  ///< The link fails at its next read.
};

}  // namespace stackrun::net
