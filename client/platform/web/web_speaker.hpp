// Sound through Web Audio.
#pragma once

#include <memory>

#include "client/platform/speaker.hpp"

namespace stackrun::platform {

/// It is silent until the first key or touch, before which a browser allows no sound.
std::unique_ptr<Speaker> open_speaker();

}  // namespace stackrun::platform
