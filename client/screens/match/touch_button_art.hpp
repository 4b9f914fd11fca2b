// How a touch control looks.
#pragma once

#include "client/screens/screen.hpp"

namespace stackrun::screens {

/// It is translucent, because it may lie over a level.
void draw_touch_button(Canvas& canvas, const Rect& area, Action action, bool pressed);

}  // namespace stackrun::screens
