// Plays sound from sample buffers.
#pragma once

#include <cstdint>
#include <vector>

namespace stackrun::platform {

struct Samples {
  int rate_hz = 44100;
  int channels = 1;
  std::vector<std::int16_t> values;  ///< Channels are interleaved.
};

struct Playback {
  float volume = 1;
  float pitch = 1;  ///< 2 is an octave higher, and twice as fast.
  float pan = 0;    ///< From -1, left, to 1. Only for one channel.
};

/// A platform's audio output. Tests supply one that records.
class Speaker {
 public:
  virtual ~Speaker() = default;

  /// Returns the number by which the clip is played.
  virtual int load(const Samples& samples) = 0;
  /// When every voice is busy, the oldest sound is cut short.
  virtual void play(int clip, const Playback& playback) = 0;
  /// Repeats a clip, or changes the volume of one that is repeating. Volume 0 stops it.
  virtual void loop(int clip, float volume) = 0;
};

}  // namespace stackrun::platform
