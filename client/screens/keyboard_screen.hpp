// The on-screen keyboard, for typing with a gamepad.
#pragma once

#include "client/screens/screen.hpp"

namespace stackrun::screens {

/// `done` is not called if the player goes back.
void open_keyboard(ScreenContext& context, TextEntry entry, std::function<void(const std::string&)> done);

}  // namespace stackrun::screens
