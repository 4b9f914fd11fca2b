#include "tests/sim/balance/rounds.hpp"

#include "common/modes/catalog.hpp"
#include "common/modes/match.hpp"
#include "common/modes/series.hpp"

namespace stackrun::sim {

Round play_round(const std::vector<Crew>& crews, int first_well, std::uint64_t seed) {
  const auto count = static_cast<int>(crews.size());
  const auto well_of = [&](int crew) { return (first_well + crew) % count; };
  modes::Setup setup{.mode = &modes::climb_mode};
  setup.seats.resize(2 * crews.size());
  modes::Match match(setup, seed);
  std::vector<std::unique_ptr<bots::Bot>> players(2 * crews.size());
  for (int index = 0; index < count; ++index) {
    const Crew& crew = crews[index];
    const int seat = 2 * well_of(index);
    players[seat] = bots::make_climb_bot(seat, crew.builder_skill, crew.style, seed);
    players[seat + 1] = bots::make_climb_bot(seat + 1, crew.runner_skill, crew.style, seed);
  }

  Round round;
  std::vector<Input> inputs;
  std::vector<modes::Match::SeatInput> seated;
  for (; !match.finished() && round.ticks < stuck_ticks; ++round.ticks) {
    inputs.clear();
    seated.clear();
    for (const auto& player : players) player->act(match.world(0), inputs);
    for (const Input& input : inputs) seated.push_back({input.player, input});
    match.play_tick(seated);
  }

  for (int index = 0; index < count; ++index) {
    const climb::Well& well = match.world(0).as<climb::World>().wells[well_of(index)];
    round.reached_goal = round.reached_goal || well.fate == climb::Fate::summit;
    round.crews.push_back({.won = modes::series_points(match.table(), well.builder) > 0,
                           .height = well.best_row,
                           .lines = well.game.stats.lines,
                           .items = well.climbers.front().items,
                           .mishaps = well.climbers.front().mishaps});
  }
  return round;
}

}  // namespace stackrun::sim
