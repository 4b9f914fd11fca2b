// Asks what kind of room to make.
#pragma once

#include "client/screens/stay.hpp"

namespace stackrun::screens {

/// On a server of the player's own, which opens to friends.
void open_host(Context& context);
void open_create(Context& context, Visit& visit, const modes::Mode& mode);

}  // namespace stackrun::screens
