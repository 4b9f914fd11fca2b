// One part of an evening's ledger: it works out from the messages alone what the server owes, and checks
// that.
#pragma once

#include "tools/sim/soak/connection_view.hpp"
#include "tools/sim/soak/invariant_violation.hpp"
#include "tools/sim/soak/tally.hpp"

namespace stackrun::sim {

/// Any method may throw InvariantViolation.
class Audit {
 public:
  explicit Audit(Tally& tally) : tally_(tally) {}
  virtual ~Audit() = default;

  /// The server has read this message.
  virtual void note(const ConnectionView& /*from*/, const pb::ClientMessage& /*message*/, net::Time /*now*/) {
  }
  /// The server has written this message.
  virtual void note(const ConnectionView& /*to*/, const pb::ServerMessage& /*message*/, net::Time /*now*/) {}
  /// The server has closed its end.
  virtual void note_closed(const ConnectionView& /*view*/, net::Time /*now*/) {}
  /// Once a tick, while the server rests.
  virtual void check(net::Time /*now*/) {}
  /// Once every room has closed.
  virtual void check_at_end() {}

 protected:
  Tally& tally() const { return tally_; }

 private:
  Tally& tally_;
};

}  // namespace stackrun::sim
