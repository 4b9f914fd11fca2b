// Connects to a server, and holds the connection for the screens above it.
#pragma once

#include "client/screens/screen.hpp"
#include "client/screens/visit.hpp"

namespace stackrun::screens {

/// Opens the first screen on the server. The visit ends when that one closes.
using Arrival = std::function<void(Visit& visit)>;

void visit_server(Context& context, const net::Invite& server, Arrival arrive);
void visit_alone(Context& context, Arrival arrive);
void visit_as_host(Context& context, Arrival arrive);

}  // namespace stackrun::screens
