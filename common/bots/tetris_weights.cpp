// The bodies of these functions are what `stackrun-sim tune` prints.
#include "common/bots/tetris_weights.hpp"

namespace stackrun::bots {

Weights deep_weights() {
  Weights weights;
  weights.move.attack = 131;
  weights.move.plain_clear[0] = -101;
  weights.move.plain_clear[1] = -187;
  weights.move.plain_clear[2] = -235;
  weights.move.plain_clear[3] = -61;
  weights.move.spin_clear[0] = -46;
  weights.move.spin_clear[1] = 0;
  weights.move.spin_clear[2] = -7;
  weights.move.mini_clear = -149;
  weights.move.combo = 28;
  weights.move.wasted_t = -113;
  weights.board.height = -12;
  weights.board.above_half = -21;
  weights.board.cells = -5;
  weights.board.hole_cells = -44;
  weights.board.hole_runs = -102;
  weights.board.hole_rows = -19;
  weights.board.open_holes = 75;
  weights.board.hole_cover = -5;
  weights.board.steps[0] = -18;
  weights.board.steps[1] = -50;
  weights.board.steps[2] = -112;
  weights.board.steps[3] = -149;
  weights.board.cliffs = -56;
  weights.board.pits = -37;
  weights.board.deep_pits = -10;
  weights.board.parity = -7;
  weights.board.well_rows = 42;
  weights.board.well_place[0] = -21;
  weights.board.well_place[1] = -15;
  weights.board.well_place[2] = 33;
  weights.board.well_place[3] = 57;
  weights.board.well_place[4] = 8;
  weights.board.well_rim[0] = 48;
  weights.board.well_rim[1] = 0;
  weights.board.well_rim[2] = -13;
  weights.board.well_rim[3] = 28;
  weights.board.open_slot = 112;
  weights.board.t_slot[0] = 82;
  weights.board.t_slot[1] = 180;
  weights.board.t_slot[2] = 392;
  weights.board.t_slot[3] = 555;
  weights.back_to_back = 116;
  weights.spare_t = 60;
  weights.spare_i = 44;
  weights.slot_without_t = -19;
  return weights;
}

Weights shallow_weights() {
  Weights weights;
  weights.move.attack = 60;
  weights.move.plain_clear[0] = -50;
  weights.move.plain_clear[1] = -60;
  weights.move.plain_clear[2] = -60;
  weights.move.plain_clear[3] = 100;
  weights.move.spin_clear[0] = 0;
  weights.move.spin_clear[1] = 0;
  weights.move.spin_clear[2] = 0;
  weights.move.mini_clear = -50;
  weights.move.combo = 10;
  weights.move.wasted_t = 0;
  weights.board.height = -6;
  weights.board.above_half = -10;
  weights.board.cells = -20;
  weights.board.hole_cells = -20;
  weights.board.hole_runs = -200;
  weights.board.hole_rows = -120;
  weights.board.open_holes = 50;
  weights.board.hole_cover = -15;
  weights.board.steps[0] = -12;
  weights.board.steps[1] = -35;
  weights.board.steps[2] = -65;
  weights.board.steps[3] = -90;
  weights.board.cliffs = -25;
  weights.board.pits = -30;
  weights.board.deep_pits = -40;
  weights.board.parity = -5;
  weights.board.well_rows = 25;
  weights.board.well_place[0] = 30;
  weights.board.well_place[1] = -20;
  weights.board.well_place[2] = 0;
  weights.board.well_place[3] = 0;
  weights.board.well_place[4] = 0;
  weights.board.well_rim[0] = 0;
  weights.board.well_rim[1] = -5;
  weights.board.well_rim[2] = -15;
  weights.board.well_rim[3] = -30;
  weights.board.open_slot = 0;
  weights.board.t_slot[0] = -100;
  weights.board.t_slot[1] = -100;
  weights.board.t_slot[2] = 0;
  weights.board.t_slot[3] = 0;
  weights.back_to_back = 30;
  weights.spare_t = 10;
  weights.spare_i = 40;
  weights.slot_without_t = -30;
  return weights;
}

}  // namespace stackrun::bots
