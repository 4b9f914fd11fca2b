// A runner's particle effects, in a level or in a Climb well.
#pragma once

#include "client/views/level_themes.hpp"
#include "client/views/particles.hpp"
#include "common/core/event.hpp"

namespace stackrun::views {

/// The dust and sparks of a platformer cue, in level pixels. `own` is its player's colour.
void emit_runner_particles(Particles& particles, const Cue& cue, Color own, const LevelTheme& theme);

}  // namespace stackrun::views
