// Lays out a screen by cutting pieces off a rectangle.
#pragma once

#include "client/views/theme.hpp"

namespace stackrun::widgets {

using views::Rect;
using views::Vec2;

inline constexpr float gap = 8;
inline constexpr float wide_gap = 16;
inline constexpr float row_height = 40;

/// What decides how large menus are drawn, apart from the window's size.
struct Display {
  float pixel_density = 1;  ///< Window pixels for each CSS pixel.
  bool touch = false;
};

/// Starts a frame whose units are those of menus, and gives the window in them. That is at least 400 by 340.
Rect begin_menu_frame(views::Canvas& canvas, Vec2 window_px, int scale_percent, const Display& display = {});

/// Whether the window, in the units of menus, has room for only one column.
constexpr bool is_narrow(const Rect& window) { return window.width < 690; }
/// Whether it is smaller than the desktop's layouts need. A narrow window is compact too.
constexpr bool is_compact(const Rect& window) { return window.width < 1000 || window.height < 560; }

/// Each gives the piece, and leaves in `area` what is beyond it and the space after it.
constexpr Rect cut_top(Rect& area, float height = row_height, float space = gap) {
  const Rect piece{area.x, area.y, area.width, height};
  area = {area.x, area.y + height + space, area.width, area.height - height - space};
  return piece;
}

constexpr Rect cut_bottom(Rect& area, float height = row_height, float space = gap) {
  const Rect piece{area.x, area.bottom() - height, area.width, height};
  area.height -= height + space;
  return piece;
}

constexpr Rect cut_left(Rect& area, float width, float space = gap) {
  const Rect piece{area.x, area.y, width, area.height};
  area = {area.x + width + space, area.y, area.width - width - space, area.height};
  return piece;
}

constexpr Rect cut_right(Rect& area, float width, float space = gap) {
  const Rect piece{area.right() - width, area.y, width, area.height};
  area.width -= width + space;
  return piece;
}

/// One of `count` equal columns.
constexpr Rect column(const Rect& area, int index, int count, float space = gap) {
  const float pitch = (area.width + space) / static_cast<float>(count);
  return {area.x + pitch * static_cast<float>(index), area.y, pitch - space, area.height};
}

/// One of `count` equal rows.
constexpr Rect grid_row(const Rect& area, int index, int count, float space = gap) {
  const float pitch = (area.height + space) / static_cast<float>(count);
  return {area.x, area.y + pitch * static_cast<float>(index), area.width, pitch - space};
}

/// Counted row by row.
constexpr Rect grid_cell(const Rect& area, int index, int columns, int rows, float space = gap) {
  return column(grid_row(area, index / columns, rows, space), index % columns, columns, space);
}

/// The middle of `area`, no larger than `size`.
constexpr Rect centred(const Rect& area, Vec2 size) { return Rect::around(area.centre(), size).within(area); }

constexpr Rect inset(const Rect& area, float across) {
  return {area.x + across, area.y, area.width - 2 * across, area.height};
}

}  // namespace stackrun::widgets
