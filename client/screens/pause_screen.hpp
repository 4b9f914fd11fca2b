// The menu over a match.
#pragma once

#include "client/screens/stay.hpp"

namespace stackrun::screens {

/// `match` is the screen that it covers.
void open_pause(Context& context, Stay& stay, Screen& match);

}  // namespace stackrun::screens
