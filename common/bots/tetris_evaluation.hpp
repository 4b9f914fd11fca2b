// Scores boards and moves for a Tetris bot.
#pragma once

#include "common/bots/tetris_weights.hpp"
#include "common/tetris/scoring.hpp"

namespace stackrun::bots {

/// What matters to a board's score besides its cells.
struct BoardContext {
  int garbage_rows = 0;  ///< Pending or risen.
  int t_pieces = 0;      ///< In hold and in the previews.
};

int evaluate_board(tetris::Board board, BoardContext context, const Weights& weights);
int evaluate_move(tetris::Shape shape, const tetris::Clear& clear, int attack, const MoveWeights& weights);

}  // namespace stackrun::bots
