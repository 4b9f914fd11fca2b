// Marathon: 200 lines for points, a level faster every ten.
#include "common/modes/catalog.hpp"
#include "common/modes/solo_referee.hpp"

namespace stackrun::modes {
namespace {

World make_marathon_world(const Setup& setup, int seat, Tick start) {
  return make_tetris_world(setup, seat, start,
                           {.start_level = static_cast<std::uint8_t>(setup.rules.start_level),
                            .speed_curve = tetris::SpeedCurve::by_lines,
                            .goal = tetris::Goal::lines,
                            .goal_amount = 200});
}

}  // namespace

const Mode marathon = {
    .name = "marathon",
    .title = "Marathon",
    .summary = "Clear 200 lines for points as the pieces fall ever faster.",
    .metric = Metric::points,
    .max_players = max_solo_players,
    .rules = {"attack", "kicks", "start_level"},
    .make_world = make_marathon_world,
    .make_referee = make_tetris_referee<SoloReferee>,
};

}  // namespace stackrun::modes
