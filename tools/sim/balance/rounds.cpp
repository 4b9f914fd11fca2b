#include "tools/sim/balance/rounds.hpp"

#include "common/bots/bot_match.hpp"
#include "common/modes/catalog.hpp"
#include "common/modes/series.hpp"

namespace stackrun::sim {

Round play_round(const std::vector<Crew>& crews, int first_well, std::uint64_t seed) {
  const auto count = static_cast<int>(crews.size());
  const auto well_of = [&](int crew) { return (first_well + crew) % count; };
  modes::Setup setup{.mode = &modes::climb_mode};
  setup.seats.resize(2 * crews.size());
  bots::BotMatch game(setup, {}, seed);
  for (int index = 0; index < count; ++index) {
    const Crew& crew = crews[index];
    const int seat = 2 * well_of(index);
    game.players[seat] = bots::make_climb_bot(seat, crew.builder_skill, crew.style, seed);
    game.players[seat + 1] = bots::make_climb_bot(seat + 1, crew.runner_skill, crew.style, seed);
  }
  game.play(stuck_ticks);

  Round round = {.ticks = game.match.state().now.count};
  for (int index = 0; index < count; ++index) {
    const climb::Well& well = game.world<climb::World>().wells[well_of(index)];
    round.reached_goal = round.reached_goal || well.status == climb::WellStatus::summit;
    round.crews.push_back({.won = modes::series_points(game.match.state(), well.builder) > 0,
                           .height = well.best_row,
                           .lines = well.game.stats.lines,
                           .items = well.climbers.front().items,
                           .mishaps = well.climbers.front().mishaps});
  }
  return round;
}

}  // namespace stackrun::sim
