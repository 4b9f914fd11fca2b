// The palette, text sizes and panel styles that menus and matches share.
#pragma once

#include "client/platform/canvas.hpp"
#include "common/core/geometry.hpp"

namespace stackrun::views {

using platform::Align;
using platform::black;
using platform::Canvas;
using platform::Color;
using platform::heading;
using platform::mix;
using platform::Rect;
using platform::rgb;
using platform::saturate;
using platform::tau;
using platform::TextStyle;
using platform::Vec2;
using platform::white;

constexpr Vec2 to_vec(Point point) { return {point.x, point.y}; }
constexpr Rect to_rect(const Box& box) { return {box.x, box.y, box.width, box.height}; }

/// Sizes are in units of a window this large. Scale the canvas by `fit_scale` first.
inline constexpr Vec2 design_size{1280, 720};

/// The largest scale at which `content` fits in `space`.
constexpr float fit_scale(Vec2 space, Vec2 content = design_size) {
  return std::min(space.x / content.x, space.y / content.y);
}

namespace palette {
inline constexpr Color night = rgb(0x0A0C1C);
inline constexpr Color ink = rgb(0x151129);  ///< Around runners and the things in a level.
inline constexpr Color panel = rgb(0x141833);
inline constexpr Color raised = rgb(0x232A52);  ///< Buttons and rows on a panel.
inline constexpr Color edge = rgb(0x3B4580);
inline constexpr Color text = rgb(0xF2F4FF);
inline constexpr Color muted = rgb(0xA0A9D6);
inline constexpr Color faint = rgb(0x69729F);
inline constexpr Color accent = rgb(0x3FDCF2);  ///< Focus, and Tetris.
inline constexpr Color coral = rgb(0xFF7A6B);   ///< The platformer.
inline constexpr Color gold = rgb(0xFFCB47);    ///< Winners, records and warnings.
inline constexpr Color good = rgb(0x62E68C);
inline constexpr Color danger = rgb(0xFF4560);
}  // namespace palette

namespace type_size {
inline constexpr float caption = 13;
inline constexpr float small = 15;
inline constexpr float body = 18;
inline constexpr float large = 24;
inline constexpr float heading = 32;
inline constexpr float title = 48;
}  // namespace type_size

inline constexpr float panel_radius = 10;
inline constexpr float control_radius = 6;

struct ViewOptions {
  bool patterns = false;        ///< Marks each colour of block with its own shape.
  bool reduced_motion = false;  ///< No shaking, flashing, drifting or flying particles.
  bool compact = false;         ///< The view is small, so the followed player gets nearly all of it.
};

/// The colour of a team, and so of a player without one: pass `Seat::team`.
Color team_color(int team);
/// Gold, silver, bronze, and then a muted colour.
Color place_color(int place);

/// Small, spaced capitals that name a value or a section.
constexpr TextStyle caption_style(Align align = Align::left, Color color = palette::muted) {
  return {.size = type_size::caption, .color = color, .align = align, .bold = true, .tracking = 0.1F};
}
constexpr TextStyle bold_style(float size, Align align = Align::left, Color color = palette::text) {
  return {.size = size, .color = color, .align = align, .bold = true};
}

void draw_panel(Canvas& canvas, const Rect& area);
/// The body of a button, row or field. `focus` runs from 0 to 1, so that it can be animated.
void draw_control(Canvas& canvas, const Rect& area, float focus, Color accent = palette::accent);
void draw_progress(Canvas& canvas, const Rect& area, float share, Color color = palette::accent);

}  // namespace stackrun::views
