#include "client/audio/synth.hpp"

#include <algorithm>
#include <cmath>

#include "client/platform/geometry.hpp"
#include "common/core/random.hpp"

namespace stackrun::audio {
namespace {

using platform::tau;

float wrapped(float phase) { return phase - static_cast<float>(static_cast<int>(phase)); }

/// Within a thousandth of the sine of a phase from 0 to 1, at a fraction of the cost.
float sine_at(float phase) {
  const float centred = 1 - 2 * phase;
  const float parabola = 4 * centred * (1 - std::abs(centred));
  return parabola * (0.775F + 0.225F * std::abs(parabola));
}

/// A ramp whose jump is spread over two samples, which keeps high notes from aliasing.
float ramp(float phase, float step) {
  const float after = std::max(0.0F, 1 - phase / step);
  const float before = std::max(0.0F, 1 - (1 - phase) / step);
  return 2 * phase - 1 + after * after - before * before;
}

class Oscillator {
 public:
  /// `step` is in cycles a sample, and `decay_level` falls from 1 to 0 as the tone decays.
  float next(const Tone& tone, float step, float decay_level) {
    phase_ = wrapped(phase_ + step);
    detuned_ = wrapped(detuned_ + step * 1.006F);
    const float cutoff = step * (1 + tone.brightness * (0.5F + decay_level));
    switch (tone.wave) {
      case Wave::sine: return sine_at(phase_);
      case Wave::triangle: return 4 * std::abs(phase_ - 0.5F) - 1;
      case Wave::square: return low_pass(ramp(phase_, step) - ramp(wrapped(phase_ + 0.5F), step), cutoff);
      case Wave::saw: return low_pass(0.7F * (ramp(phase_, step) + ramp(detuned_, step)), cutoff);
      case Wave::bell:
        return sine_at(wrapped(1 + phase_ + 0.25F * decay_level * sine_at(wrapped(3 * phase_))));
      case Wave::noise: return low_pass(static_noise(), step) * 0.5F / std::sqrt(step + 0.002F);
      case Wave::hiss: {
        const float raw = static_noise();
        return raw - low_pass(raw, step);
      }
    }
    return 0;
  }

 private:
  float static_noise() { return static_cast<float>(random_.next() >> 48) / 32768 - 1; }

  float low_pass(float input, float cutoff) {
    const float share = tau * cutoff / (1 + tau * cutoff);
    first_pole_ += (input - first_pole_) * share;
    return second_pole_ += (first_pole_ - second_pole_) * share;
  }

  float phase_ = 0;
  float detuned_ = 0.3F;
  float first_pole_ = 0;
  float second_pole_ = 0;
  Random random_;
};

}  // namespace

int sample_count(float seconds) { return static_cast<int>(seconds * sample_rate_hz); }

void add_tone(std::vector<float>& out, const Tone& tone) {
  const int first = sample_count(tone.start_s);
  const int count = sample_count(tone.length_s);
  out.resize(std::max<std::size_t>(out.size(), first + count));

  const auto length = static_cast<float>(count);
  const float glide = std::exp2(tone.glide / 12 / length);
  const float decay = std::exp(-4.5F / length);
  const float attack = 1 / (tone.attack_s * sample_rate_hz);
  const float release = 1 / (0.2F * length);
  float step = 440 * std::exp2((tone.pitch - 69) / 12) / sample_rate_hz;
  float decay_level = 1;
  Oscillator oscillator;
  for (int i = 0; i < count; ++i) {
    const auto age = static_cast<float>(i);
    const float edges = std::min({1.0F, age * attack, (length - 1 - age) * release});
    out[first + i] += oscillator.next(tone, step, decay_level) * tone.gain * edges *
                      platform::mix(tone.sustain, 1, decay_level);
    step *= glide;
    decay_level *= decay;
  }
}

platform::Samples to_samples(std::span<const float> values, int channels) {
  platform::Samples samples{sample_rate_hz, channels, std::vector<std::int16_t>(values.size())};
  std::ranges::transform(values, samples.values.begin(), [](float value) {
    const float limited = std::clamp(value, -1.5F, 1.5F);
    return static_cast<std::int16_t>(30000 * (limited - limited * limited * limited * 4 / 27));
  });
  return samples;
}

}  // namespace stackrun::audio
