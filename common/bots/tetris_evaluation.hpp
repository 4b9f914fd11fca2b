// Scores boards and moves for a Tetris bot.
#pragma once

#include "common/bots/tetris_weights.hpp"
#include "common/tetris/scoring.hpp"

namespace stackrun::bots {

/// What a bot knows of a board's future.
struct BoardContext {
  int garbage_rows = 0;  ///< That will lift it.
  int t_pieces = 0;      ///< In hold and in the previews.
};

int evaluate_board(tetris::Board board, BoardContext context, const Weights& weights);
int evaluate_move(tetris::Shape shape, const tetris::Clear& clear, int attack, const MoveWeights& weights);

}  // namespace stackrun::bots
