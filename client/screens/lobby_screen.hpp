// A server's rooms, quick play and ranked queue.
#pragma once

#include "client/screens/stay.hpp"

namespace stackrun::screens {

void open_lobby(Context& context, Visit& visit);

}  // namespace stackrun::screens
