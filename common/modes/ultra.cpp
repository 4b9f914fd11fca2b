// Ultra: two minutes for points.
#include "common/modes/catalog.hpp"
#include "common/modes/solo_referee.hpp"

namespace stackrun::modes {
namespace {

World make_ultra_world(const Setup& setup, int seat, Tick start) {
  return make_tetris_world(setup, seat, start,
                           {.goal = tetris::Goal::ticks, .goal_amount = 120 * ticks_per_second});
}

}  // namespace

const Mode ultra = {
    .name = "ultra",
    .title = "Ultra",
    .summary = "Score all you can in two minutes.",
    .metric = Metric::points,
    .max_players = max_solo_players,
    .leaderboards =
        Leaderboards{.since_version = 1, .rules = {"attack", "kicks"}, .is_too_fast = exceeds_human_pace},
    .rules = {"attack", "kicks"},
    .make_world = make_ultra_world,
    .make_referee = make_tetris_referee<SoloReferee>,
};

}  // namespace stackrun::modes
