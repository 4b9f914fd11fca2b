// How fast pieces fall, in millionths of a row per tick.
#pragma once

#include <cstdint>

namespace stackrun::tetris {

using Gravity = std::int32_t;

inline constexpr Gravity one_row = 1'000'000;
inline constexpr Gravity max_gravity = 20 * one_row;

Gravity level_gravity(int level);
/// In versus and royale, after this many ticks of play.
Gravity battle_gravity(int played_ticks);
/// While soft drop is held. `factor` is Handling::soft_drop_factor.
Gravity soft_drop_gravity(Gravity gravity, int factor);

}  // namespace stackrun::tetris
