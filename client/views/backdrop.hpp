// The picture behind menus, the logo and the window's icon.
#pragma once

#include "client/views/theme.hpp"

namespace stackrun::views {

/// Mountains at night, with pieces drifting down. For reduced motion, keep `time_s` still.
void draw_backdrop(Canvas& canvas, const Rect& area, float time_s);

/// The logo is about a seventh as tall as it is wide. Its blocks drop into place during the first second.
void draw_logo(Canvas& canvas, Vec2 centre, float width, float time_s = 60);

platform::Image make_icon();

}  // namespace stackrun::views
