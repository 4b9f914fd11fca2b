#include "client/platform/web/web_speaker.hpp"

#include "client/platform/web/javascript.hpp"

STACKRUN_FROM_JAVASCRIPT(int, loadClip, (const std::int16_t* values, int frames, int channels, int rate_hz))
STACKRUN_FROM_JAVASCRIPT(void, playClip, (int clip, float volume, float pitch, float pan))
STACKRUN_FROM_JAVASCRIPT(void, loopClip, (int clip, float volume))

namespace stackrun::platform {
namespace {

class WebSpeaker final : public Speaker {
 public:
  int load(const Samples& samples) override {
    return loadClip(samples.values.data(), static_cast<int>(samples.values.size()) / samples.channels,
                    samples.channels, samples.rate_hz);
  }
  void play(int clip, const Playback& playback) override {
    playClip(clip, playback.volume, playback.pitch, playback.pan);
  }
  void loop(int clip, float volume) override { loopClip(clip, volume); }
};

}  // namespace

std::unique_ptr<Speaker> open_speaker() { return std::make_unique<WebSpeaker>(); }

}  // namespace stackrun::platform
