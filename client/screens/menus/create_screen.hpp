// Asks what kind of room to make.
#pragma once

#include "client/screens/shared/room_context.hpp"

namespace stackrun::screens {

/// On a server of the player's own, which opens to friends.
void open_host(ScreenContext& context);
void open_create(ScreenContext& context, ServerContext& server, const modes::Mode& mode);

}  // namespace stackrun::screens
