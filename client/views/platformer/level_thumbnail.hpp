// The small map of a level that menus show.
#pragma once

#include "client/views/theme.hpp"
#include "common/platformer/level.hpp"

namespace stackrun::views {

/// A map of a level in its own colours. Its cost is bounded, whatever the level's size.
void draw_level_thumbnail(Canvas& canvas, const Rect& area, const platformer::Level& level);

}  // namespace stackrun::views
