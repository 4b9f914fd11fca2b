// Sprint: 40 lines against the clock.
#include "common/modes/catalog.hpp"
#include "common/modes/solo_referee.hpp"

namespace stackrun::modes {
namespace {

World make_sprint_world(const Setup& setup, int seat, Tick start) {
  return make_tetris_world(setup, seat, start, {.goal = tetris::Goal::lines, .goal_amount = 40});
}

}  // namespace

const Mode sprint = {
    .name = "sprint",
    .title = "Sprint",
    .summary = "Clear 40 lines as fast as you can.",
    .metric = Metric::time_ticks,
    .max_players = max_solo_players,
    .leaderboards = Leaderboards{.since_version = 1, .rules = {"kicks"}, .is_too_fast = exceeds_human_pace},
    .rules = {"attack", "kicks"},
    .make_world = make_sprint_world,
    .make_referee = make_tetris_referee<SoloReferee>,
};

}  // namespace stackrun::modes
