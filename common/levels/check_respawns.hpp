// Warns a map's author of spawns and checkpoints where a runner is not safe.
#pragma once

#include <string>
#include <vector>

#include "common/levels/load.hpp"

namespace stackrun::levels {

/// Each says where the runner respawns in the map's modes, and does not name the file.
/// There are none for a map that cannot be played.
std::vector<std::string> respawn_warnings(const LoadedMap& map);

}  // namespace stackrun::levels
