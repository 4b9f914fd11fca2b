#include "common/bots/tetris_weights.hpp"

namespace stackrun::bots {

const Weights& deep_weights() {
  static constexpr Weights weights = {.move = {.attack = 100,
                                               .plain_clear = {-150, -220, -260, -100},
                                               .spin_clear = {-120, 20, 0},
                                               .mini_clear = -100,
                                               .combo = 0,
                                               .wasted_t = -160},
                                      .board = {.height = -6,
                                                .above_half = -8,
                                                .cells = 0,
                                                .hole_cells = -20,
                                                .hole_runs = -110,
                                                .hole_rows = -70,
                                                .open_holes = 60,
                                                .hole_cover = -12,
                                                .steps = {-10, -28, -55, -80},
                                                .cliffs = -25,
                                                .pits = -25,
                                                .deep_pits = -30,
                                                .parity = -5,
                                                .well_rows = 25,
                                                .well_place = {-30, -30, 20, 30, 20},
                                                .well_rim = {15, 0, 10, -20},
                                                .open_slot = 50,
                                                .t_slot = {40, 110, 260, 300}},
                                      .back_to_back = 120,
                                      .spare_t = 50,
                                      .spare_i = 20,
                                      .slot_without_t = -30};
  return weights;
}

const Weights& shallow_weights() {
  static constexpr Weights weights = {.move = {.attack = 60,
                                               .plain_clear = {-50, -60, -60, 100},
                                               .spin_clear = {0, 0, 0},
                                               .mini_clear = -50,
                                               .combo = 10,
                                               .wasted_t = 0},
                                      .board = {.height = -6,
                                                .above_half = -10,
                                                .cells = -20,
                                                .hole_cells = -20,
                                                .hole_runs = -200,
                                                .hole_rows = -120,
                                                .open_holes = 50,
                                                .hole_cover = -15,
                                                .steps = {-12, -35, -65, -90},
                                                .cliffs = -25,
                                                .pits = -30,
                                                .deep_pits = -40,
                                                .parity = -5,
                                                .well_rows = 25,
                                                .well_place = {30, -20, 0, 0, 0},
                                                .well_rim = {0, -5, -15, -30},
                                                .t_slot = {-100, -100, 0, 0}},
                                      .back_to_back = 30,
                                      .spare_t = 10,
                                      .spare_i = 40,
                                      .slot_without_t = -30};
  return weights;
}

}  // namespace stackrun::bots
