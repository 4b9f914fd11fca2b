// Handling, controls, sound, display and identity.
#pragma once

#include "client/screens/screen.hpp"

namespace stackrun::screens {

void open_settings(ScreenContext& context);

}  // namespace stackrun::screens
