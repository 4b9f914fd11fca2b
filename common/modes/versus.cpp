// Versus: two to eight players, alone or in teams, send each other garbage.
#include "common/modes/battle_referee.hpp"
#include "common/modes/catalog.hpp"

namespace stackrun::modes {

const Mode versus = {
    .name = "versus",
    .title = "Versus",
    .summary = "Send garbage to your rivals and outlast them.",
    .metric = Metric::attack_lines,
    .format = Format::first_to,
    .min_players = 2,
    .max_players = 8,
    .rules = {"first_to", "teams", "attack", "kicks", "garbage_delay_ticks", "garbage_cap",
              "messiness_percent"},
    .make_world = make_battle_world,
    .make_referee = make_tetris_referee<BattleReferee>,
};

}  // namespace stackrun::modes
