// The game's tunes.
#pragma once

#include <array>
#include <string_view>

#include "client/platform/speaker.hpp"

namespace stackrun::audio {

enum class Tune { menu, tetris, platformer };
inline constexpr std::array all_tunes{Tune::menu, Tune::tetris, Tune::platformer};

std::string_view tune_name(Tune tune);
/// In stereo. The end runs into the start without a seam.
platform::Samples synthesise(Tune tune);

}  // namespace stackrun::audio
