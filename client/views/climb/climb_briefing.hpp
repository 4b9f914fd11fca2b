// The card that explains Climb to somebody who is playing it for the first time.
#pragma once

#include "client/views/theme.hpp"

namespace stackrun::views {

/// Draws it at the right of `area`, clear of the player's own well, and highlights one tip after another.
void draw_climb_briefing(Canvas& canvas, const Rect& area, bool builds, float shown_s);

}  // namespace stackrun::views
