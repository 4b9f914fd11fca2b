// Makes a desync on purpose, to prove that one would be noticed.
#pragma once

#include "common/modes/world.hpp"

namespace stackrun::sim {

/// Adds one to the world's first score, a change that no later tick undoes.
void inject_desync(modes::World& world);

}  // namespace stackrun::sim
