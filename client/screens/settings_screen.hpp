// Handling, controls, sound, display and identity.
#pragma once

#include "client/screens/screen.hpp"

namespace stackrun::screens {

void open_settings(Context& context);

}  // namespace stackrun::screens
