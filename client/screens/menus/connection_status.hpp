// How the connection is doing: the ping, a banner while it is lost, and the debug overlay's statistics.
#pragma once

#include "client/screens/screen.hpp"
#include "client/screens/shared/server_context.hpp"

namespace stackrun::screens {

void draw_connection_status(Canvas& canvas, const ScreenContext& context, const ServerContext& server);

}  // namespace stackrun::screens
