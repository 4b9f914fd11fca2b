// The layout of a Tetris board. A board has units of its own, with the origin at its well's top left.
#pragma once

#include "client/views/blocks.hpp"
#include "common/tetris/world.hpp"

namespace stackrun::views {

inline constexpr float cell_side = 30;
inline constexpr Rect well{0, 0, tetris::board_width* cell_side, tetris::visible_rows* cell_side};
/// Hidden rows that are drawn all the same, because pieces enter there.
inline constexpr int rows_above_well = 2;

/// How much is drawn around the well.
enum class BoardDetail {
  minimal,  ///< The garbage meter.
  compact,  ///< And a small hold and previews.
  full,     ///< And the statistics.
};

/// Everything that a board draws, with space beneath for a name.
constexpr Rect board_bounds(BoardDetail detail) {
  const float side = detail == BoardDetail::full ? 160 : detail == BoardDetail::compact ? 100 : 26;
  return {-side, -62, well.width + 2 * side, well.height + 120};
}

constexpr Rect cell_box(Point cell) {
  return {Vec2{cell.x, tetris::visible_rows - 1 - cell.y} * cell_side, {cell_side, cell_side}};
}

constexpr Block block_of(tetris::Shape shape) { return static_cast<Block>(shape); }
constexpr Block block_of(tetris::Colour colour) { return static_cast<Block>(colour); }
static_assert(block_of(tetris::Shape::z) == Block::z && block_of(tetris::Colour::garbage) == Block::garbage);

/// Moves and scales the canvas so that a board is as large as fits in `space`, with cells of whole pixels.
inline void fit_board(Canvas& canvas, const Rect& space, BoardDetail detail) {
  const Rect bounds = board_bounds(detail);
  const float cell_px = fit_scale(space.size(), bounds.size()) * cell_side * canvas.pixels_per_unit();
  const float scale = std::max(1.0F, std::floor(cell_px + 0.01F)) / cell_side / canvas.pixels_per_unit();
  const Vec2 origin_px = canvas.to_window(space.centre() - bounds.centre() * scale);
  canvas.translate(canvas.from_window({std::round(origin_px.x), std::round(origin_px.y)}));
  canvas.scale(scale);
}

}  // namespace stackrun::views
