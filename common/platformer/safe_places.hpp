// Finds places in a level where a runner who presses nothing stays alive.
#pragma once

#include <optional>

#include "common/platformer/compiled_level.hpp"

namespace stackrun::platformer {

/// Whether a runner who appears in `box` comes to rest on a floor that lasts. On the way it must meet no
/// spikes, no spring, no platform's path, and no walker whose patrol is too short to step away from.
bool is_safe_place(const CompiledLevel& compiled_level, const Box& box);

/// A safe place in the middle of a tile that the runner in `box` stands on, if there is one.
std::optional<Box> safe_place_underfoot(const CompiledLevel& compiled_level, const Box& box);

/// The spawn itself if it is safe, or else on the platform that starts below it, or else on the nearest safe
/// ground. With none of those within 16 tiles, the level is meant to start with a fall, and the spawn stays.
RespawnPlace safe_respawn_place(const CompiledLevel& compiled_level, const Box& spawn);

}  // namespace stackrun::platformer
