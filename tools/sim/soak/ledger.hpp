// Taps an evening's connections, and shows their messages to its audits.
#pragma once

#include <vector>

#include "common/net/link.hpp"
#include "tools/sim/soak/audit.hpp"

namespace stackrun::sim {

/// It and its audits must outlive the links that it has tapped.
class Ledger {
 public:
  Ledger(std::vector<Audit*> audits, std::function<net::Time()> clock)
      : audits_(std::move(audits)), clock_(std::move(clock)) {}

  /// Wraps the server's end of a link.
  std::unique_ptr<net::Link> tap(std::unique_ptr<net::Link> link);

  /// Both throw InvariantViolation, also for what was found in passing since the last call.
  void check();
  void check_at_end();

 private:
  class Tap;

  /// Keeps a failure for `check`, since the server would catch one that was thrown through it.
  template <class Visit>
  void show_audits(Visit visit);

  std::vector<Audit*> audits_;
  std::function<net::Time()> clock_;
  std::string failure_;
};

}  // namespace stackrun::sim
