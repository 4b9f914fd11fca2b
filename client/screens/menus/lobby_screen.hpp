// A server's rooms, quick play and ranked queue.
#pragma once

#include "client/screens/shared/room_context.hpp"

namespace stackrun::screens {

void open_lobby(ScreenContext& context, ServerContext& server);

}  // namespace stackrun::screens
