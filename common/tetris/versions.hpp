// The versions of Tetris's rules, and how they differ. A row that has been released never changes.
#pragma once

#include <array>

namespace stackrun::tetris {

enum class Version { v1 = 1, v2, newest = v2 };

struct Behaviour {};

inline constexpr std::array behaviours = {Behaviour{}, Behaviour{}};
static_assert(behaviours.size() == static_cast<std::size_t>(Version::newest));

constexpr const Behaviour& behaviour_of(Version version) { return behaviours[static_cast<int>(version) - 1]; }

}  // namespace stackrun::tetris
