// Finds places in a level where a runner who presses nothing stays alive.
#pragma once

#include <optional>

#include "common/platformer/compiled_level.hpp"

namespace stackrun::platformer {

enum class Hazard { pit, spikes, spring, platform, crumble, last = crumble };

/// Whether a runner who appears in `box` comes to rest on a floor that lasts. On the way it must meet no
/// spikes, no spring and no platform's path.
bool is_safe_place(const CompiledLevel& compiled_level, const Box& box);

/// Why a place is not safe, if it is not. `crumble` means that it is safe until its floor gives way.
std::optional<Hazard> hazard_at(const CompiledLevel& compiled_level, const Box& box);

/// Whether `box` is a safe place, with its middle on a floor that lasts.
bool is_on_safe_ground(const CompiledLevel& compiled_level, const Box& box);

/// The spawn itself if it is safe, or else on the platform that starts below it, or else on the nearest safe
/// ground. With none of those within 16 tiles, the level is meant to start with a fall, and the spawn stays.
/// It always stays in a time trial, where a death must not gain ground.
RespawnPlace safe_respawn_place(const CompiledLevel& compiled_level, const Box& spawn);

}  // namespace stackrun::platformer
