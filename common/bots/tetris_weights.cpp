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
  weights.move.attack = 13;
  weights.move.plain_clear[0] = -60;
  weights.move.plain_clear[1] = -26;
  weights.move.plain_clear[2] = -59;
  weights.move.plain_clear[3] = 168;
  weights.move.spin_clear[0] = 12;
  weights.move.spin_clear[1] = 7;
  weights.move.spin_clear[2] = 9;
  weights.move.mini_clear = -70;
  weights.move.combo = 27;
  weights.move.wasted_t = 5;
  weights.board.height = -8;
  weights.board.above_half = -13;
  weights.board.cells = -10;
  weights.board.hole_cells = -14;
  weights.board.hole_runs = -214;
  weights.board.hole_rows = -204;
  weights.board.open_holes = 41;
  weights.board.hole_cover = -23;
  weights.board.steps[0] = -9;
  weights.board.steps[1] = -30;
  weights.board.steps[2] = -79;
  weights.board.steps[3] = -121;
  weights.board.cliffs = -26;
  weights.board.pits = -43;
  weights.board.deep_pits = -80;
  weights.board.parity = -24;
  weights.board.well_rows = 51;
  weights.board.well_place[0] = 55;
  weights.board.well_place[1] = -45;
  weights.board.well_place[2] = -6;
  weights.board.well_place[3] = 5;
  weights.board.well_place[4] = 1;
  weights.board.well_rim[0] = -14;
  weights.board.well_rim[1] = 6;
  weights.board.well_rim[2] = 2;
  weights.board.well_rim[3] = -22;
  weights.board.open_slot = 6;
  weights.board.t_slot[0] = -212;
  weights.board.t_slot[1] = -197;
  weights.board.t_slot[2] = -17;
  weights.board.t_slot[3] = 7;
  weights.back_to_back = 107;
  weights.spare_t = 11;
  weights.spare_i = 62;
  weights.slot_without_t = -42;
  return weights;
}

}  // namespace stackrun::bots
