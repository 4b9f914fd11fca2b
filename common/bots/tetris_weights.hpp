// The weights of a Tetris bot's evaluation. A line of attack is worth about 100.
#pragma once

#include <array>

#include "common/core/fields.hpp"

namespace stackrun::bots {

/// For what a move does.
struct MoveWeights {
  int attack = 0;
  std::array<int, 4> plain_clear{};  ///< By lines, from one.
  std::array<int, 3> spin_clear{};
  int mini_clear = 0;
  int combo = 0;
  int wasted_t = 0;  ///< A T that made no spin clear.
  STACKRUN_FIELDS(attack, plain_clear, spin_clear, mini_clear, combo, wasted_t)
};

/// For the shape of a stack.
struct BoardWeights {
  int height = 0;
  int above_half = 0;  ///< Times the square of the rows by which stack and garbage pass half the board.
  int cells = 0;       ///< Times the mean height.
  int hole_cells = 0;
  int hole_runs = 0;  ///< Holes on top of each other are one run.
  int hole_rows = 0;
  int open_holes = 0;               ///< Holes that a piece can slide into from the side.
  int hole_cover = 0;               ///< Cells over a column's highest hole.
  std::array<int, 4> steps{};       ///< By the difference in height of two neighbours, from one.
  int cliffs = 0;                   ///< Each row of a difference beyond that.
  int pits = 0;                     ///< Columns two below both neighbours, besides the well.
  int deep_pits = 0;                ///< Each row of a pit beyond that.
  int parity = 0;                   ///< How unevenly the surface lies on a chessboard.
  int well_rows = 0;                ///< Rows that are full but for the lowest column, up to four.
  std::array<int, 5> well_place{};  ///< By its distance from the wall.
  std::array<int, 4> well_rim{};    ///< By the difference in height of its two sides, from none.
  int open_slot = 0;                ///< The well lacks only a roof to be a T-spin double.
  std::array<int, 4> t_slot{};      ///< By the lines that a T-spin there would clear, from none.
  STACKRUN_FIELDS(height, above_half, cells, hole_cells, hole_runs, hole_rows, open_holes, hole_cover, steps,
                  cliffs, pits, deep_pits, parity, well_rows, well_place, well_rim, open_slot, t_slot)
};

struct Weights {
  MoveWeights move;
  BoardWeights board;
  int back_to_back = 0;
  int spare_t = 0;
  int spare_i = 0;
  int slot_without_t = 0;  ///< A T-slot while no T is in sight.
  STACKRUN_FIELDS(move, board, back_to_back, spare_t, spare_i, slot_without_t)
};

/// For a search that sees several pieces ahead.
Weights deep_weights();
/// For a bot that sees only a piece or two ahead, and so has to keep its stack simple.
Weights shallow_weights();

}  // namespace stackrun::bots
