// Dig: messy garbage against the clock.
#include "common/modes/catalog.hpp"
#include "common/modes/solo_referee.hpp"

namespace stackrun::modes {
namespace {

World make_dig_world(const Setup& setup, int seat, Tick start) {
  return make_tetris_world(setup, seat, start,
                           {.goal = tetris::Goal::dug_lines, .goal_amount = setup.rules.dig_lines});
}

class DigReferee final : public SoloReferee {
 public:
  using SoloReferee::SoloReferee;

  void join(MatchState& state, int seat) override {
    // A copy, so that every seat digs the same rows. They come before the first piece, to be under it.
    Random holes = random();
    int hole = holes.below(tetris::board_width);
    for (int row = 0; row < state.setup.rules.dig_lines; ++row) {
      state.send(seat, make_event(tetris::EventKind::dig_row, {hole}));
      hole = another_hole(holes, hole);
    }
    SoloReferee::join(state, seat);
  }
};

}  // namespace

const Mode dig = {
    .name = "dig",
    .title = "Dig",
    .summary = "Dig through messy garbage as fast as you can.",
    .metric = Metric::time_ticks,
    .max_players = max_solo_players,
    .rules = {"attack", "kicks", "dig_lines"},
    .make_world = make_dig_world,
    .make_referee = make_tetris_referee<DigReferee>,
};

}  // namespace stackrun::modes
