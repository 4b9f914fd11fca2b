// Makes a desync on purpose, to prove that one would be noticed.
#pragma once

#include "common/modes/world.hpp"

namespace stackrun::sim {

/// Adds one to the first field, in a world of any game, whose change the next ticks do not undo.
void inject_desync(modes::World& world);

}  // namespace stackrun::sim
