#include "client/audio/effects.hpp"

#include "client/audio/synth.hpp"

namespace stackrun::audio {
namespace {

using enum Wave;
using Tones = std::vector<Tone>;

/// Plays the tone at each pitch in turn, added to `more`.
Tones arpeggio(Tone tone, float gap_s, std::initializer_list<float> pitches, Tones more = {}) {
  for (const float pitch : pitches) {
    tone.pitch = pitch;
    more.push_back(tone);
    tone.start_s += gap_s;
  }
  return more;
}

constexpr Tone chime(float length_s, float gain) { return {bell, 0, length_s, gain}; }
constexpr Tone brass(float length_s, float gain) {
  return {.wave = saw, .length_s = length_s, .gain = gain, .sustain = 0.2F};
}
constexpr Tone thump(float pitch, float length_s, float gain) { return {sine, pitch, length_s, gain, -20}; }
constexpr Tone whoosh(float pitch, float length_s, float gain, float glide) {
  return {.wave = noise,
          .pitch = pitch,
          .length_s = length_s,
          .gain = gain,
          .glide = glide,
          .attack_s = length_s / 5};
}

// A tone is: wave, pitch, length, gain, glide, start. Pitches keep to the notes that all the tunes share.
Tones recipe(Effect effect) {
  switch (effect) {
    case Effect::focus: return {{triangle, 81, 0.06F, 0.16F}};
    case Effect::confirm: return arpeggio(chime(0.2F, 0.2F), 0.055F, {76, 84});
    case Effect::back: return arpeggio(chime(0.16F, 0.17F), 0.055F, {74, 67});
    case Effect::adjust: return {{sine, 86, 0.04F, 0.16F}, {hiss, 115, 0.012F, 0.05F}};
    case Effect::type: return {{noise, 100, 0.025F, 0.12F}, {sine, 72, 0.025F, 0.07F}};
    case Effect::error: return arpeggio({square, 0, 0.14F, 0.2F}, 0.11F, {52, 48});
    case Effect::chat: return arpeggio({sine, 0, 0.14F, 0.18F}, 0.07F, {84, 88});
    case Effect::player_joined: return arpeggio(chime(0.25F, 0.16F), 0.07F, {72, 76, 79});
    case Effect::player_left: return arpeggio(chime(0.25F, 0.13F), 0.07F, {76, 72, 67});
    case Effect::count: return {{square, 69, 0.25F, 0.2F}, {sine, 57, 0.25F, 0.2F}};
    case Effect::go: return arpeggio(brass(0.6F, 0.14F), 0, {69, 76, 81}, {thump(50, 0.25F, 0.3F)});
    case Effect::win:
      return arpeggio(brass(0.7F, 0.14F), 0.1F, {60, 64, 67, 72, 76},
                      arpeggio({bell, 0, 1.2F, 0.12F, 0, 0.5F}, 0.04F, {79, 84, 88, 91}));
    case Effect::lose: return arpeggio(brass(0.6F, 0.16F), 0.17F, {64, 60, 57, 45});
    case Effect::shift: return {{triangle, 79, 0.025F, 0.1F}, {hiss, 118, 0.01F, 0.03F}};
    case Effect::turn: return {{triangle, 72, 0.055F, 0.15F, 7}, {noise, 108, 0.025F, 0.05F}};
    case Effect::spin: return arpeggio(chime(0.14F, 0.14F), 0.03F, {81, 88}, {whoosh(100, 0.1F, 0.12F, 14)});
    case Effect::hold: return {whoosh(90, 0.13F, 0.2F, 18), {sine, 64, 0.1F, 0.14F, 8}};
    case Effect::lock: return {thump(57, 0.08F, 0.3F), {noise, 92, 0.03F, 0.1F}};
    case Effect::hard_drop: return {thump(52, 0.15F, 0.5F), {noise, 104, 0.08F, 0.22F, -24}};
    case Effect::clear:
      return arpeggio(chime(0.3F, 0.16F), 0.035F, {72, 76, 79}, {whoosh(105, 0.2F, 0.1F, 16)});
    case Effect::quad:
      return arpeggio(brass(0.5F, 0.13F), 0.035F, {60, 67, 72, 76, 79, 84},
                      {thump(48, 0.35F, 0.45F), {hiss, 115, 0.5F, 0.1F}});
    case Effect::spin_clear:
      return arpeggio(chime(0.5F, 0.16F), 0.04F, {69, 76, 81, 84, 88},
                      {thump(50, 0.3F, 0.4F), {saw, 57, 0.3F, 0.15F, 12}});
    case Effect::combo: return {{bell, 72, 0.3F, 0.2F}, {triangle, 60, 0.2F, 0.15F}};
    case Effect::perfect_clear:
      return arpeggio(chime(0.8F, 0.15F), 0.06F, {72, 76, 79, 84, 88, 91, 96}, {{hiss, 120, 1, 0.07F}});
    case Effect::attack: return {{saw, 84, 0.22F, 0.13F, -20}, whoosh(110, 0.25F, 0.12F, -20)};
    case Effect::warning: return arpeggio({square, 0, 0.1F, 0.14F}, 0.08F, {62, 62});
    case Effect::garbage:
      return {thump(45, 0.28F, 0.5F), {noise, 76, 0.22F, 0.3F, -12}, {square, 40, 0.14F, 0.14F}};
    case Effect::level_up: return arpeggio({square, 0, 0.2F, 0.13F}, 0.07F, {67, 72, 76, 79, 84});
    case Effect::knockout:
      return arpeggio(chime(0.4F, 0.2F), 0.08F, {79, 86},
                      {thump(55, 0.3F, 0.45F), {noise, 108, 0.2F, 0.2F, -20}});
    case Effect::top_out:
      return {{saw, 57, 0.8F, 0.25F, -24}, {noise, 100, 0.8F, 0.35F, -40}, thump(45, 0.5F, 0.45F)};
    case Effect::jump: return {{triangle, 62, 0.13F, 0.26F, 14}, {noise, 95, 0.04F, 0.06F}};
    case Effect::wall_jump: return {{triangle, 67, 0.12F, 0.24F, 14}, {noise, 104, 0.06F, 0.13F}};
    case Effect::land: return {thump(52, 0.08F, 0.25F), {noise, 86, 0.07F, 0.14F, -10}};
    case Effect::dash: return {whoosh(112, 0.24F, 0.5F, -26), {saw, 64, 0.15F, 0.12F, -14}};
    case Effect::spring: return {{triangle, 50, 0.3F, 0.3F, 29}, {bell, 57, 0.25F, 0.14F, 22, 0.03F}};
    case Effect::coin: return {{bell, 88, 0.08F, 0.16F}, {bell, 93, 0.35F, 0.17F, 0, 0.05F}};
    case Effect::stomp:
      return {thump(64, 0.15F, 0.4F), {square, 60, 0.14F, 0.15F, 12, 0.04F}, {noise, 98, 0.06F, 0.18F}};
    case Effect::death:
      return {{square, 74, 0.35F, 0.2F, -26}, {noise, 106, 0.3F, 0.3F, -30}, thump(50, 0.2F, 0.35F)};
    case Effect::respawn: return arpeggio({sine, 0, 0.14F, 0.14F}, 0.04F, {67, 72, 79});
    case Effect::checkpoint: return arpeggio(chime(0.45F, 0.17F), 0.075F, {74, 79, 86});
    case Effect::crumble: return arpeggio({noise, 0, 0.08F, 0.17F}, 0.045F, {92, 84, 90, 78});
    case Effect::bounce: return {{sine, 60, 0.11F, 0.3F, -9}, {noise, 84, 0.03F, 0.12F}};
    case Effect::grab: return {{sine, 67, 0.07F, 0.2F, 9}};
    case Effect::winch:
      return arpeggio({noise, 0, 0.025F, 0.13F}, 0.045F, {96, 98, 100, 102},
                      {{triangle, 55, 0.22F, 0.16F, 5}});
    case Effect::shudder: return {{saw, 76, 0.6F, 0.12F, -19}, whoosh(104, 0.6F, 0.12F, -14)};
    case Effect::surge: return {whoosh(62, 0.7F, 0.5F, 16), {saw, 33, 0.6F, 0.18F, 7}};
    case Effect::rumble: return arpeggio({noise, 0, 0.13F, 0.3F}, 0.08F, {70, 76, 67, 74, 69});
    case Effect::smash: return {thump(48, 0.2F, 0.45F), {noise, 98, 0.22F, 0.3F, -26}};
  }
  return {};
}

}  // namespace

platform::Samples synthesise(Effect effect) {
  std::vector<float> mixed;
  for (const Tone& tone : recipe(effect)) add_tone(mixed, tone);
  return to_samples(mixed, 1);
}

}  // namespace stackrun::audio
