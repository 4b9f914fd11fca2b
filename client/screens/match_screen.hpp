// Plays or watches the room's match.
#pragma once

#include "client/screens/stay.hpp"

namespace stackrun::screens {

/// The session must have a match.
void open_match(Context& context, Stay& stay);

}  // namespace stackrun::screens
