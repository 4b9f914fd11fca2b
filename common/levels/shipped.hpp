// The levels that come with the game. They are compiled in, so that programs run from any folder.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "common/levels/load.hpp"

namespace stackrun::levels {

/// In the order in which rooms offer them. They are read on first use, on any thread.
const std::vector<LoadedMap>& shipped_maps();

/// Null if no shipped level has that name.
std::shared_ptr<const platformer::Level> shipped_level(std::string_view name);

}  // namespace stackrun::levels
