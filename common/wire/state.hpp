// A match as plain, readable state, for thin clients and for `stackrun-sim env`.
#pragma once

#include "common/modes/referee.hpp"
#include "proto/state.pb.h"

namespace stackrun::wire {

pb::WorldState world_state_of(const modes::MatchState& state, int index);
pb::State state_of(const modes::MatchState& state);

}  // namespace stackrun::wire
