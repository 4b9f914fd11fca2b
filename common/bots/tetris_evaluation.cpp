#include "common/bots/tetris_evaluation.hpp"

#include <cstdlib>

namespace stackrun::bots {
namespace {

using namespace tetris;

/// The height of each column, and of a tall wall on either side.
class ColumnHeights {
 public:
  explicit ColumnHeights(const Board& board) {
    heights_.front() = heights_.back() = board_height + 4;
    for (int x = 0; x < board_width; ++x) heights_[x + 1] = top_of(board.columns[x]);
  }
  int operator[](int x) const { return heights_[x + 1]; }

 private:
  std::array<int, board_width + 2> heights_;
};

/// Quicker than std::popcount for the few bits that holes make, on processors without that instruction.
int count_rows(Rows rows) {
  int count = 0;
  for (; rows != 0; rows &= rows - 1) ++count;
  return count;
}

int lines_from(Board board, Piece piece) {
  board.place(piece);
  return count_rows(board.full_rows());
}

/// A T-spin whose roof is in column `x`, entered from the side `way`.
std::optional<Piece> slot_under(const Board& board, const ColumnHeights& heights, int x, int way) {
  const int near = x + way;
  const int far = near + way;
  if (far < 0 || far >= board_width) return std::nullopt;
  const Rows roofed = board.columns[x];
  // The T points down into a notch, with one arm under the roof.
  if (const int y = heights[far]; heights[near] < y && (roofed >> (y - 1) & 0b111) == 0b101) {
    return Piece::at(Shape::t, Facing::south, {near - 1, y - 1});
  }
  // The T slides under the roof, and its last kick stands it up two rows lower.
  const int y = heights[near] - 3;
  if (y < 0 || heights[far] > heights[near] || (roofed >> y & 0b11111) != 0b10000) return std::nullopt;
  if ((board.columns[near] >> y & 0b11) != 0b01) return std::nullopt;
  if (!board.solid({x - way, y}) && !board.solid({x - way, y + 2})) return std::nullopt;
  return Piece::at(Shape::t, way > 0 ? Facing::east : Facing::west, {x - 1, y});
}

struct Slot {
  Piece piece;
  int lines = -1;  ///< Negative if there is no slot.
};

Slot best_slot(const Board& board, const ColumnHeights& heights) {
  Slot best;
  for (int x = 0; x < board_width; ++x) {
    if (board.columns[x] == rows_below(heights[x])) continue;
    for (const int way : {-1, 1}) {
      const std::optional<Piece> piece = slot_under(board, heights, x, way);
      if (!piece) continue;
      const int lines = lines_from(board, *piece);
      if (lines > best.lines) best = {*piece, std::min(lines, 3)};
    }
  }
  return best;
}

int score_holes(const Board& board, const ColumnHeights& heights, const BoardWeights& weights) {
  int score = 0;
  Rows rows_with_holes = 0;
  for (int x = 0; x < board_width; ++x) {
    const Rows holes = rows_below(heights[x]) ^ board.columns[x];
    if (holes == 0) continue;
    rows_with_holes |= holes;
    const int left = x >= 2 ? std::max(heights[x - 1], heights[x - 2]) : board_height;
    const int right = x < board_width - 2 ? std::max(heights[x + 1], heights[x + 2]) : board_height;
    score += weights.hole_cells * count_rows(holes) + weights.hole_runs * count_rows(holes & ~(holes >> 1)) +
             weights.open_holes * count_rows(holes >> std::min(left, right)) +
             weights.hole_cover * std::min(heights[x] - top_of(holes), 6);
  }
  return score + weights.hole_rows * count_rows(rows_with_holes);
}

int score_step(int rows, const BoardWeights& weights) {
  const int listed = static_cast<int>(weights.steps.size());
  if (rows == 0) return 0;
  return weights.steps[std::min(rows, listed) - 1] + weights.cliffs * std::max(rows - listed, 0);
}

/// Whether a T pointing down into the well would clear two lines.
bool is_open_slot(const Board& board, const ColumnHeights& heights, int well) {
  const int y = heights[well - 1];
  if (y != heights[well + 1] || y <= heights[well] || y >= board_height) return false;
  return lines_from(board, Piece::at(Shape::t, Facing::south, {well - 1, y - 1})) == 2;
}

int score_surface(const Board& board, const ColumnHeights& heights, const BoardWeights& weights) {
  int well = 0;
  for (int x = 1; x < board_width; ++x) well = heights[x] < heights[well] ? x : well;
  int score = weights.well_place[std::min(well, board_width - 1 - well)];
  if (well > 0 && well < board_width - 1) {
    const int rim = std::abs(heights[well - 1] - heights[well + 1]);
    score += weights.well_rim[std::min(rim, 3)] + weights.cliffs * std::max(rim - 3, 0);
    if (is_open_slot(board, heights, well)) score += weights.open_slot;
  }
  Rows full_but_well = ~Rows{0};
  int black_tops = 0;
  for (int x = 0; x < board_width; ++x) {
    black_tops += (heights[x] + x) & 1;
    if (x == well) continue;
    full_but_well &= board.columns[x];
    if (x + 1 < board_width && x + 1 != well)
      score += score_step(std::abs(heights[x] - heights[x + 1]), weights);
    const int depth = std::min(heights[x - 1], heights[x + 1]) - heights[x];
    if (depth >= 2) score += weights.pits + weights.deep_pits * (depth - 2);
  }
  return score + weights.parity * std::abs(black_tops - board_width / 2) +
         weights.well_rows * std::min(std::countr_one(full_but_well >> heights[well]), 4);
}

int score_height(const ColumnHeights& heights, int garbage_rows, const BoardWeights& weights) {
  int height = 0;
  int sum = 0;
  for (int x = 0; x < board_width; ++x) {
    height = std::max(height, heights[x]);
    sum += heights[x];
  }
  const int excess = std::clamp(height + garbage_rows - visible_rows / 2, 0, board_height);
  return weights.height * height + weights.above_half * excess * excess + weights.cells * sum / board_width;
}

}  // namespace

int evaluate_board(Board board, BoardContext context, const Weights& weights) {
  ColumnHeights heights(board);
  int score = score_height(heights, context.garbage_rows, weights.board);
  // A slot's roof is no hole, so the rest is scored as it will be after the spin.
  for (int used = 0; used < std::max(context.t_pieces, 1); ++used) {
    const Slot slot = best_slot(board, heights);
    if (slot.lines < 0) break;
    score += weights.board.t_slot[slot.lines] + (context.t_pieces == 0 ? weights.slot_without_t : 0);
    if (slot.lines < 2) break;
    board.place(slot.piece);
    board.remove(board.full_rows());
    heights = ColumnHeights(board);
  }
  return score + score_holes(board, heights, weights.board) + score_surface(board, heights, weights.board);
}

int evaluate_move(Shape shape, const Clear& clear, int attack, const MoveWeights& weights) {
  const bool spin_clear = clear.lines > 0 && clear.spin != Spin::none;
  const int waste = shape == Shape::t && !spin_clear ? weights.wasted_t : 0;
  if (clear.lines == 0) return waste;
  const int kind = clear.spin == Spin::none   ? weights.plain_clear[clear.lines - 1]
                   : clear.spin == Spin::mini ? weights.mini_clear
                                              : weights.spin_clear[std::min(clear.lines, 3) - 1];
  return waste + kind + weights.attack * attack + weights.combo * std::min(clear.combo, 10);
}

}  // namespace stackrun::bots
