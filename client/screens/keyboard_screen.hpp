// A keyboard on the screen, for typing with a gamepad.
#pragma once

#include "client/screens/screen.hpp"

namespace stackrun::screens {

/// `done` is not called if the player goes back.
void open_keyboard(Context& context, Spelling spelling, std::function<void(const std::string&)> done);

}  // namespace stackrun::screens
