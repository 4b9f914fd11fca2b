// Connects to a server, and holds the connection for the screens above it.
#pragma once

#include "client/screens/screen.hpp"
#include "client/screens/shared/server_context.hpp"

namespace stackrun::screens {

/// Opens the first screen on the server. The connection ends when that one closes.
using OnConnected = std::function<void(ServerContext& server)>;

void connect_to_server(ScreenContext& context, const net::Invite& invite, OnConnected on_connected);
void connect_for_solo(ScreenContext& context, OnConnected on_connected);
void connect_as_host(ScreenContext& context, OnConnected on_connected);

}  // namespace stackrun::screens
