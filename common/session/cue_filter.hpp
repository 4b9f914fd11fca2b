// Lets each sound and particle fire once, however often a rollback plays its tick again.
#pragma once

#include <vector>

#include "common/core/event.hpp"

namespace stackrun::session {

class CueFilter {
 public:
  /// The ticks from `tick` on are about to be played again.
  void rewind_to(Tick tick);
  /// Whether a cue is new, rather than one that has fired, perhaps a few ticks earlier or later.
  bool admit(const Cue& cue);

 private:
  struct Fired {
    Cue cue;
    bool on_timeline = true;  ///< False from a rewind until it happens again.
  };
  std::vector<Fired> fired_;
};

}  // namespace stackrun::session
