// The first screen.
#pragma once

#include "client/screens/screen.hpp"

namespace stackrun::screens {

void open_title(ScreenContext& context);

}  // namespace stackrun::screens
