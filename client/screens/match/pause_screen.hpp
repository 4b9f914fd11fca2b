// The menu over a match.
#pragma once

#include "client/screens/shared/room_context.hpp"

namespace stackrun::screens {

/// `match` is the screen that it covers.
void open_pause(ScreenContext& context, RoomContext& room, Screen& match);

}  // namespace stackrun::screens
