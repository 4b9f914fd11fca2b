// How the connection is doing: the ping, a banner while it is lost, and the debug overlay's figures.
#pragma once

#include "client/screens/screen.hpp"
#include "client/screens/visit.hpp"

namespace stackrun::screens {

void draw_connection_status(Canvas& canvas, const Context& context, const Visit& visit);

}  // namespace stackrun::screens
