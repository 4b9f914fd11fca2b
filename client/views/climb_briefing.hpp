// The card that explains Climb to somebody who is playing it for the first time.
#pragma once

#include "client/views/theme.hpp"

namespace stackrun::views {

inline constexpr float climb_briefing_s = 20;

/// It stands at the right of `area`, clear of the player's own well, and lights up one point after another.
void draw_climb_briefing(Canvas& canvas, const Rect& area, bool builds, float shown_s);

}  // namespace stackrun::views
