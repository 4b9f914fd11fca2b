// The first screen.
#pragma once

#include "client/screens/screen.hpp"

namespace stackrun::screens {

void open_title(Context& context);

}  // namespace stackrun::screens
