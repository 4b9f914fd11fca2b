// The things in a Climb well that no other mode has. The canvas's units are the well's pixels.
#pragma once

#include "client/views/theme.hpp"
#include "common/climb/well.hpp"

namespace stackrun::views {

inline constexpr Color lava_color = rgb(0xFF6A1F);

Color item_color(climb::ItemKind kind);
void draw_item(Canvas& canvas, climb::ItemKind kind, Vec2 centre, float time_s);
void draw_rock(Canvas& canvas, Vec2 centre, float radians);
/// The corners of a cell that a runner wants filled.
void draw_mark(Canvas& canvas, Vec2 centre, Color color, float time_s);
/// Fills `area`, with waves along its top. `heat` runs from 0 to 1 while an attack drives it up.
void draw_lava(Canvas& canvas, const Rect& area, float heat, float time_s);
/// The lift's floor, whose top is that of `area`.
void draw_lift_platform(Canvas& canvas, const Rect& area, Color color);
/// A chequered ribbon.
void draw_goal(Canvas& canvas, const Rect& area, float time_s);

}  // namespace stackrun::views
