// Sound output through SFML.
#pragma once

#include <memory>

#include "client/platform/speaker.hpp"

namespace stackrun::platform {

/// The system's audio device, or null if it has none.
std::unique_ptr<Speaker> open_speaker();

}  // namespace stackrun::platform
