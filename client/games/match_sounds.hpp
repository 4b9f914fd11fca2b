// Turns what happens in a match into sound.
#pragma once

#include "client/audio/audio.hpp"
#include "common/session/scene.hpp"

namespace stackrun::games {

/// Make a new one for each match, and give it every scene. It also starts the game's music.
class MatchSounds {
 public:
  void play(audio::Audio& audio, const session::Scene& scene, int followed_seat);

 private:
  std::optional<int> seconds_to_start_;
  bool placed_ = false;
};

}  // namespace stackrun::games
