// Who the player is on a server: their name, and the devices that play as them.
#pragma once

#include "client/screens/screen.hpp"
#include "client/screens/shared/server_context.hpp"

namespace stackrun::screens {

/// From the lobby or a room.
void open_profile(ScreenContext& context, ServerContext& server);

}  // namespace stackrun::screens
