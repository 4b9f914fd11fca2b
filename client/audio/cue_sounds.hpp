// The sound effect of each game's cues, as the followed seat hears it.
#pragma once

#include "client/audio/audio.hpp"
#include "common/session/scene.hpp"

namespace stackrun::audio {

void play_tetris_cue(Audio& audio, const session::Scene& scene, const session::WorldCue& world_cue,
                     int followed);
void play_platformer_cue(Audio& audio, const session::Scene& scene, const session::WorldCue& world_cue,
                         int followed);
/// Only the wells that are followed or played in this window make a sound.
void play_climb_cue(Audio& audio, const session::Scene& scene, const session::WorldCue& world_cue,
                    int followed);

}  // namespace stackrun::audio
