// Asks for a server's address or an invite.
#pragma once

#include "client/screens/game_editor.hpp"

namespace stackrun::screens {

void open_join(Context& context);

/// Goes to the invite's room, or else to quick play in `mode`, or else to the list of rooms.
void join(Context& context, const net::Invite& invite, const modes::Mode* mode = nullptr);

}  // namespace stackrun::screens
