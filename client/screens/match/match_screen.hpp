// Plays or watches the room's match.
#pragma once

#include "client/screens/shared/room_context.hpp"

namespace stackrun::screens {

/// The session must have a match.
void open_match(ScreenContext& context, RoomContext& room);

}  // namespace stackrun::screens
