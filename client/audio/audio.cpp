#include "client/audio/audio.hpp"

#include <algorithm>

namespace stackrun::audio {
namespace {

constexpr float crossfade_s = 0.7F;
/// Copies of one effect that start together would only add up to a louder one.
constexpr float repeat_gap_s = 0.025F;

/// Squaring makes equal steps of a slider sound about equal.
float gain(float slider) { return std::clamp(slider, 0.0F, 1.0F) * std::clamp(slider, 0.0F, 1.0F); }

}  // namespace

void Audio::prepare_effects() {
  while (speaker_ && effect_clips_.size() < effect_count) {
    effect_clips_.push_back(speaker_->load(synthesise(static_cast<Effect>(effect_clips_.size()))));
  }
}

void Audio::prepare(Tune tune) {
  Track& track = tracks_[static_cast<int>(tune)];
  if (speaker_ && !track.clip) track.clip = speaker_->load(synthesise(tune));
}

void Audio::play(Effect effect, platform::Playback playback) {
  const auto index = static_cast<std::size_t>(effect);
  playback.volume *= gain(volumes_.master) * gain(volumes_.effects);
  if (index >= effect_clips_.size() || playback.volume <= 0 || cooldown_s_[index] > 0) return;
  cooldown_s_[index] = repeat_gap_s;
  speaker_->play(effect_clips_[index], playback);
}

void Audio::update(float elapsed_s) {
  for (float& cooldown_s : cooldown_s_) cooldown_s = std::max(0.0F, cooldown_s - elapsed_s);
  for (const Tune tune : all_tunes) {
    Track& track = tracks_[static_cast<int>(tune)];
    if (!track.clip) continue;
    track.level =
        std::clamp(track.level + (tune == wanted_tune_ ? elapsed_s : -elapsed_s) / crossfade_s, 0.0F, 1.0F);
    speaker_->loop(*track.clip, track.level * gain(volumes_.master) * gain(volumes_.music));
  }
}

}  // namespace stackrun::audio
