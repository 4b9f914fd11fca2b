#include "client/platform/desktop/sfml_speaker.hpp"

#include <array>
#include <cmath>
#include <deque>
#include <map>
#include <optional>
#include <sstream>

#include <SFML/Audio.hpp>

#include "client/platform/desktop/system.hpp"

namespace stackrun::platform {
namespace {

#if SFML_VERSION_MAJOR >= 3

bool fill(sf::SoundBuffer& buffer, const Samples& samples) {
  using enum sf::SoundChannel;
  return buffer.loadFromSamples(
      samples.values.data(), samples.values.size(), samples.channels, samples.rate_hz,
      samples.channels == 1 ? std::vector{Mono} : std::vector{FrontLeft, FrontRight});
}
void repeat(sf::Sound& sound) { sound.setLooping(true); }

#else

bool fill(sf::SoundBuffer& buffer, const Samples& samples) {
  return buffer.loadFromSamples(samples.values.data(), samples.values.size(), samples.channels,
                                samples.rate_hz);
}
void repeat(sf::Sound& sound) { sound.setLoop(true); }

#endif

class SfmlSpeaker final : public Speaker {
 public:
  int load(const Samples& samples) override {
    // A clip that fails to load stays empty, and plays as silence.
    fill(clips_.emplace_back(), samples);
    return static_cast<int>(clips_.size()) - 1;
  }

  void play(int clip, const Playback& playback) override {
    sf::Sound& voice = voices_[next_voice_++ % voices_.size()].emplace(clips_.at(clip));
    voice.setVolume(100 * playback.volume);
    voice.setPitch(playback.pitch);
    voice.setPosition({playback.pan, 0, -std::sqrt(1 - playback.pan * playback.pan)});
    voice.play();
  }

  void loop(int clip, float volume) override {
    if (volume <= 0) {
      loops_.erase(clip);
      return;
    }
    const auto [entry, is_new] = loops_.try_emplace(clip, clips_.at(clip));
    entry->second.setVolume(100 * volume);
    if (is_new) {
      repeat(entry->second);
      entry->second.play();
    }
  }

 private:
  sf::SoundBuffer silence_;
  sf::Sound holds_device_open_{silence_};
  std::deque<sf::SoundBuffer> clips_;  ///< A deque, because sounds point at their buffers.
  std::array<std::optional<sf::Sound>, 24> voices_;
  std::map<int, sf::Sound> loops_;
  std::size_t next_voice_ = 0;
};

}  // namespace

std::unique_ptr<Speaker> open_speaker() {
  // SFML reports a missing device only by an error message, and ALSA prints many more.
  std::unique_ptr<Speaker> speaker;
  std::ostringstream errors;
  std::streambuf* const usual = sf::err().rdbuf(errors.rdbuf());
  without_error_output([&] {
    speaker = std::make_unique<SfmlSpeaker>();
    if (!errors.str().empty()) speaker.reset();
  });
  sf::err().rdbuf(usual);
  return speaker;
}

}  // namespace stackrun::platform
