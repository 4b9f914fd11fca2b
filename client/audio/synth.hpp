// A small synthesiser: one voice that glides, fades and is filtered, which effects and music are built from.
#pragma once

#include <span>
#include <vector>

#include "client/platform/speaker.hpp"

namespace stackrun::audio {

inline constexpr int sample_rate_hz = 44100;

enum class Wave {
  sine,
  triangle,
  square,
  saw,    ///< Two, slightly out of tune.
  bell,   ///< A sine whose overtones die away first.
  noise,  ///< Its pitch is where the filter cuts.
  hiss,   ///< Noise above its pitch.
};

struct Tone {
  Wave wave = Wave::sine;
  float pitch = 69;  ///< In MIDI semitones: 69 is the A at 440 Hz.
  float length_s = 0.1F;
  float gain = 0.3F;
  float glide = 0;  ///< Semitones moved by the end.
  float start_s = 0;
  float sustain = 0;  ///< The level to which it decays, from 0 for a pluck to 1 for an organ.
  float attack_s = 0.002F;
  float brightness = 5;  ///< Where a square or a saw is filtered, as a multiple of its frequency.
};

int sample_count(float seconds);

/// Adds a tone to `out`, which grows to hold it. The tone starts and ends at zero.
void add_tone(std::vector<float>& out, const Tone& tone);

/// Rounds off peaks that would clip.
platform::Samples to_samples(std::span<const float> values, int channels);

}  // namespace stackrun::audio
