// Sends a match's plain state to its thin clients.
#pragma once

#include "server/rooms/roster.hpp"

namespace stackrun::rooms {

/// A state is encoded once for all who are due one. A very large one is encoded over several ticks, so that
/// it delays no other room, and a client that has not taken its last state yet skips the next.
class StateSender {
 public:
  /// Call it in every tick.
  void run(const modes::MatchState& state, Tick now, Roster& roster);

 private:
  std::vector<MemberId> receivers_;  ///< Of the state that is being encoded.
  std::string encoded_;
  int next_world_ = 0;
};

}  // namespace stackrun::rooms
