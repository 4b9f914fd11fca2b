// A room between matches: its players, its game and its chat.
#pragma once

#include "client/screens/shared/room_context.hpp"

namespace stackrun::screens {

Screen& open_room(ScreenContext& context, RoomContext& room);

}  // namespace stackrun::screens
