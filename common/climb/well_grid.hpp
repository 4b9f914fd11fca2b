// A well's solid cells, in pixels. Pixels count from the well's left wall and from the ground, with y running
// down, so everything above the ground has a negative y. Cells count from the lift's floor, as on a board.
#pragma once

#include "common/climb/tuning.hpp"
#include "common/platformer/runner.hpp"
#include "common/tetris/board.hpp"

namespace stackrun::climb {

inline constexpr int well_width_px = tetris::board_width * cell_px;

/// The column, or the row downwards, that holds a pixel.
constexpr int cell_of(int px) {
  static_assert(cell_px == 1 << 4);
  return px >> 4;
}

/// How many whole rows above the ground a box's feet are.
constexpr int height_of(const Box& box) { return cell_of(-box.bottom()); }

struct WellGrid {
  tetris::Board board;  ///< The cells that are solid.
  int floor_row = 0;    ///< How far the lift has risen.

  constexpr Point cell_at(Point px) const { return {cell_of(px.x), -1 - cell_of(px.y) - floor_row}; }
  constexpr Box box_of(Point cell) const {
    return {cell.x * cell_px, -(floor_row + cell.y + 1) * cell_px, cell_px, cell_px};
  }
  /// The lowest cell of a column that is open to the sky.
  constexpr Point surface(int column) const { return {column, tetris::top_of(board.columns[column])}; }
  /// Whether there is a block somewhere above the middle of a box that is in the well.
  constexpr bool has_roof_over(const Box& box) const {
    const Point cell = cell_at(box.centre());
    return surface(cell.x).y > cell.y;
  }
  /// A runner who stands in the middle of a cell.
  constexpr Box standing_in(Point cell) const {
    const Point feet = platformer::feet(box_of(cell));
    return {feet.x - platformer::runner_width_px / 2, feet.y - platformer::runner_height_px,
            platformer::runner_width_px, platformer::runner_height_px};
  }

  /// For a box no larger than a cell.
  constexpr bool overlaps(const Box& box) const {
    const Point first = cell_at({box.x, box.y});
    const Point last = cell_at({box.right() - 1, box.bottom() - 1});
    if (first.x < 0 || last.x >= tetris::board_width || last.y < 0 || first.y >= tetris::board_height)
      return true;
    const tetris::Rows rows = tetris::row_bit(first.y) | tetris::row_bit(last.y);
    return ((board.columns[first.x] | board.columns[last.x]) & rows) != 0;
  }

  constexpr platformer::Surface contact(const Box& box, Point step) const {
    const Box next = box.moved(step);
    if (next.x < 0 || next.right() > well_width_px) return platformer::Surface::slick;
    return overlaps(next) ? platformer::Surface::firm : platformer::Surface::none;
  }

  /// A piece moves by whole cells at once, and so has no speed for a jump to keep.
  static constexpr FixedVector contact_speed(const Box& /*box*/, Point /*step*/) { return {}; }

  /// Whether a piece that fits would pass through the box on its way down.
  bool in_path(tetris::Piece piece, const Box& box) const;
  /// Whether no way leads from the box to the sky.
  bool walls_in(const Box& box) const;
};

}  // namespace stackrun::climb
