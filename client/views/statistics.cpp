#include "client/views/statistics.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "client/views/tetris_figures.hpp"
#include "common/climb/world.hpp"
#include "common/modes/catalog.hpp"
#include "common/platformer/world.hpp"

namespace stackrun::views {
namespace {

std::vector<Statistic> tetris_statistics(const modes::Mode& mode, const tetris::World& world) {
  const tetris::Stats& stats = world.stats;
  const bool battle = mode.metric == modes::Metric::attack_lines;
  std::vector<Statistic> rows{
      {"Time", format_time(stats.ticks)},
      {"Pieces / s", pieces_per_second(stats)},
      {"Attack / min", attack_per_minute(stats)},
      {"Keys / piece", keys_per_piece(stats)},
      {"Finesse faults", format_count(stats.finesse_faults)},
      {"Lines", format_count(stats.lines)},
      {"Pieces", format_count(stats.pieces)},
      {battle ? "Attack" : "Score", format_count(battle ? stats.attack : stats.score)}};
  if (&mode == &modes::royale) rows.push_back({"Knockouts", format_count(world.targeting.knockouts)});
  if (world.config.speed_curve == tetris::SpeedCurve::by_lines)
    rows.push_back({"Level", format_count(world.level())});
  return rows;
}

platformer::Player player_of(const modes::Setup& setup, const platformer::World& world, int seat) {
  const int index = setup.mode->player_of(seat);
  return index < std::ssize(world.players) ? world.players[index] : platformer::Player{};
}

std::string time_or_dash(int ticks) { return ticks > 0 ? format_time(ticks) : std::string(no_value); }

std::vector<Statistic> platformer_statistics(const platformer::World& world,
                                             const platformer::Player& player) {
  if (!world.config().time_trial) {
    return {{"Points", format_count(player.score)}, {"Coins", format_count(player.coins)}};
  }
  std::vector<Statistic> rows{{"Best time", time_or_dash(world.best.finish_ticks)}};
  const platformer::RunTimes& shown = world.best.finish_ticks > 0 ? world.best : world.run;
  constexpr std::ptrdiff_t most_splits = 6;
  for (int index = 0; index < std::min(std::ssize(world.compiled_level->checkpoints), most_splits); ++index) {
    rows.push_back({fmt::format("Split {}", index + 1), time_or_dash(shown.split(index))});
  }
  if (const std::size_t coins = world.compiled_level->coins.size(); coins > 0) {
    rows.push_back({"Coins", fmt::format("{} / {}", player.coins, coins)});
  }
  return rows;
}

std::vector<Statistic> climb_statistics(const climb::World& world, int seat) {
  const std::optional<int> index = world.well_of(seat);
  const climb::Well* well = index ? &world.wells[*index] : nullptr;
  const climb::Climber* runner = well != nullptr ? well->climber_of(seat) : nullptr;
  std::vector<Statistic> rows;
  for (const char* label : {"Role", "Pieces / s", "Lines", "Items", "Mishaps"}) {
    rows.push_back({label, std::string(no_value)});
  }
  if (runner != nullptr) {
    rows[0].value = "Runner";
    rows[3].value = format_count(runner->items);
    rows[4].value = format_count(runner->mishaps);
  } else if (well != nullptr) {
    rows[0].value = "Builder";
    rows[1].value = pieces_per_second(well->game.stats);
    rows[2].value = format_count(well->game.stats.lines);
  }
  return rows;
}

}  // namespace

std::vector<Statistic> seat_statistics(const modes::Setup& setup, const modes::World& world, int seat) {
  if (setup.mode->game == modes::Game::climb) return climb_statistics(world.as<climb::World>(), seat);
  if (setup.mode->game == modes::Game::tetris)
    return tetris_statistics(*setup.mode, world.as<tetris::World>());
  const auto& level_world = world.as<platformer::World>();
  return platformer_statistics(level_world, player_of(setup, level_world, seat));
}

float graph_value(const modes::Setup& setup, const modes::World& world, int seat) {
  if (setup.mode->game == modes::Game::climb) {
    const auto& round = world.as<climb::World>();
    const std::optional<int> index = round.well_of(seat);
    return index ? static_cast<float>(round.wells[*index].best_row) : 0;
  }
  if (setup.mode->game == modes::Game::tetris) {
    const tetris::Stats& stats = world.as<tetris::World>().stats;
    switch (setup.mode->metric) {
      case modes::Metric::points: return static_cast<float>(stats.score);
      case modes::Metric::time_ticks: return static_cast<float>(stats.lines);
      case modes::Metric::attack_lines: return static_cast<float>(stats.attack);
    }
  }
  const auto& level_world = world.as<platformer::World>();
  const platformer::Player player = player_of(setup, level_world, seat);
  if (!level_world.config().time_trial) return player.score;
  const Point from_start =
      player.runner.body.box.centre() - level_world.compiled_level->spawns.front().centre();
  return static_cast<float>(std::abs(from_start.x) + std::abs(from_start.y)) / platformer::tile_px;
}

std::string_view graph_label(const modes::Mode& mode) {
  if (mode.game == modes::Game::climb) return "Height";
  const bool is_tetris = mode.game == modes::Game::tetris;
  switch (mode.metric) {
    case modes::Metric::points: return is_tetris ? "Score" : "Points";
    case modes::Metric::time_ticks: return is_tetris ? "Lines" : "Tiles from the start";
    case modes::Metric::attack_lines: return "Attack";
  }
  return {};
}

}  // namespace stackrun::views
