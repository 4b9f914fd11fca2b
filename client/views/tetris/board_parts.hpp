// The parts that any Tetris board is drawn from, on a canvas that `fit_board` has prepared.
#pragma once

#include "client/views/tetris/board_view.hpp"

namespace stackrun::views {

inline constexpr float side_gap = 22;  ///< From the well to the hold and the previews.

/// The lowest `grey_rows` are drawn as garbage.
void draw_stack(Canvas& canvas, const tetris::Stack& stack, int grey_rows, bool patterns);
/// The piece in play, and its ghost.
void draw_falling(Canvas& canvas, const tetris::World& world, bool patterns);
void draw_hold_and_previews(Canvas& canvas, const tetris::World& world, const BoardStyle& style);
/// A column of statistics, aligned with the bottom of the well. The last is the largest.
void draw_stat_column(Canvas& canvas, std::span<const Statistic> statistics, float x, Align align,
                      Color last_color);
/// Dims the well, and writes across it.
void draw_banner(Canvas& canvas, std::string_view words, float size, Color color);

}  // namespace stackrun::views
