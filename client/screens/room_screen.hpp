// A room between matches: its players, its game and its chat.
#pragma once

#include "client/screens/stay.hpp"

namespace stackrun::screens {

Screen& open_room(Context& context, Stay& stay);

}  // namespace stackrun::screens
