// Offers a player the seat that a server still holds for them, as after a crash.
#pragma once

#include "client/screens/screen.hpp"
#include "client/screens/shared/server_context.hpp"

namespace stackrun::screens {

/// The server's welcome must have a held seat.
void offer_held_seat(ScreenContext& context, ServerContext& server);
/// For a start after a crash, `age` after a seat on that server was last noted.
void look_for_held_seat(ScreenContext& context, const net::Address& address, std::chrono::seconds age);

/// How many players take the seats back.
int held_players(const pb::HeldSeat& seat);

}  // namespace stackrun::screens
