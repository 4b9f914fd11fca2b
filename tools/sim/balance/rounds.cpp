#include "tools/sim/balance/rounds.hpp"

#include "common/bots/bot_match.hpp"
#include "common/modes/catalog.hpp"
#include "common/modes/series.hpp"

namespace stackrun::sim {

Round play_round(const std::vector<BotTeam>& teams, int first_well, std::uint64_t seed) {
  const auto count = static_cast<int>(teams.size());
  const auto well_of = [&](int team) { return (first_well + team) % count; };
  modes::Setup setup{.mode = &modes::climb_mode};
  setup.seats.resize(2 * teams.size());
  bots::BotMatch game(setup, {}, seed);
  for (int index = 0; index < count; ++index) {
    const BotTeam& team = teams[index];
    const int seat = 2 * well_of(index);
    game.players[seat] = bots::make_climb_bot(seat, team.builder_skill, team.style, seed);
    game.players[seat + 1] = bots::make_climb_bot(seat + 1, team.runner_skill, team.style, seed);
  }
  game.play(stuck_ticks);

  Round round = {.ticks = game.match.state().now.count};
  for (int index = 0; index < count; ++index) {
    const climb::Well& well = game.world<climb::World>().wells[well_of(index)];
    round.reached_goal = round.reached_goal || well.status == climb::WellStatus::summit;
    round.teams.push_back({.won = modes::series_points(game.match.state(), well.builder) > 0,
                           .height = well.best_row,
                           .lines = well.game.stats.lines,
                           .items = well.climbers.front().items,
                           .mishaps = well.climbers.front().mishaps});
  }
  return round;
}

}  // namespace stackrun::sim
