// Plays effects and music at the player's volumes.
#pragma once

#include <memory>
#include <optional>

#include "client/audio/effects.hpp"
#include "client/audio/music.hpp"

namespace stackrun::audio {

/// Each from 0 to 1, as on a slider.
struct Volumes {
  float master = 0.8F;
  float effects = 1;
  float music = 0.7F;
};

class Audio {
 public:
  /// With no speaker, nothing is synthesised or played.
  explicit Audio(std::unique_ptr<platform::Speaker> speaker) : speaker_(std::move(speaker)) {}

  /// What has not been prepared is silent. `views::Assets` calls these.
  void prepare_effects();
  void prepare(Tune tune);

  void set_volumes(const Volumes& volumes) { volumes_ = volumes; }
  void play(Effect effect, platform::Playback playback = {});
  /// Fades over to a tune, or to silence. Asking for the tune that is playing changes nothing.
  void play_music(std::optional<Tune> tune) { wanted_tune_ = tune; }
  /// Call it each frame.
  void update(float elapsed_s);

 private:
  struct Track {
    std::optional<int> clip;
    float level = 0;
  };

  std::unique_ptr<platform::Speaker> speaker_;
  Volumes volumes_;
  std::vector<int> effect_clips_;
  std::array<float, effect_count> cooldown_s_{};  ///< How long until each effect may sound again.
  std::array<Track, all_tunes.size()> tracks_;
  std::optional<Tune> wanted_tune_;
};

}  // namespace stackrun::audio
