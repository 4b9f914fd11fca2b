// Chooses a game to play at this window, alone or with bots.
#pragma once

#include "client/screens/screen.hpp"

namespace stackrun::screens {

void open_solo(ScreenContext& context);

}  // namespace stackrun::screens
