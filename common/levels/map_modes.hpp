// Decides which modes a map is for, from the kind of level that each mode needs.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "common/modes/mode.hpp"

namespace stackrun::levels {

using Modes = std::vector<const modes::Mode*>;

/// Those of `catalog` that are played on a level, which a map's `modes` property may name.
Modes modes_with_levels(std::span<const modes::Mode* const> catalog);

/// For a map that names none: the course modes of `catalog` if it has a finish, and otherwise the open ones.
Modes default_modes(const platformer::Level& level, std::span<const modes::Mode* const> catalog);

/// What keeps `level` from being played in one of `chosen`, or nothing.
std::string mode_problem(const platformer::Level& level, const Modes& chosen);

std::vector<std::string> names_of(const Modes& chosen);

}  // namespace stackrun::levels
