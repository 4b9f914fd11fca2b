// Asks for a server's address or an invite.
#pragma once

#include "client/screens/shared/game_editor.hpp"

namespace stackrun::screens {

void open_join(ScreenContext& context);

/// Goes to the invite's room, or else to quick play in `mode`, or else to the list of rooms.
void join(ScreenContext& context, const net::Invite& invite, const modes::Mode* mode = nullptr);

}  // namespace stackrun::screens
