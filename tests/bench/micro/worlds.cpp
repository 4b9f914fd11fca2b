// Stepping, rollback, keyframes and replays, on matches that simulated players have really played.
#include <map>
#include <sstream>

#include <benchmark/benchmark.h>
#include <spdlog/spdlog.h>

#include "common/modes/catalog.hpp"
#include "common/session/replay_player.hpp"
#include "common/wire/convert.hpp"
#include "tools/sim/crowd/simulation.hpp"

namespace stackrun {
namespace {

struct Game {
  std::string mode;
  int players = 0;
  int seconds = 60;

  auto operator<=>(const Game&) const = default;
};

const std::string& recording(const Game& game) {
  static std::map<Game, std::string> recorded;
  std::string& bytes = recorded[game];
  if (bytes.empty()) {
    spdlog::set_level(spdlog::level::err);
    std::ostringstream file;
    sim::simulate({.plan = {.mode = modes::find_mode(game.mode),
                            .players = game.players,
                            .all_check_everything = false},
                   .ticks = game.seconds * ticks_per_second,
                   .replays = &file});
    bytes = file.str();
  }
  return bytes;
}

wire::Replay replay_of(const Game& game) { return wire::read_replays(recording(game)).front(); }

modes::World world_in_mid_play(const Game& game) {
  session::ReplayPlayer player(replay_of(game));
  player.seek({player.replay().last_tick.count / 2});
  return player.match().worlds.front();
}

/// An item is one tick of one world, with its input and events.
void step(benchmark::State& state, const Game& game) {
  const wire::Replay replay = replay_of(game);
  Cues cues;
  for ([[maybe_unused]] const auto each : state) {
    modes::World world = replay.start.worlds.front();
    for (const wire::Change& change : replay.tracks.front()) {
      benchmark::DoNotOptimize(wire::apply_change(world, change, cues));
      cues.clear();
    }
  }
  state.SetItemsProcessed(state.iterations() * replay.end.worlds.front().tick().count);
}

void rollback(benchmark::State& state, const Game& game, int ticks) {
  const modes::World confirmed = world_in_mid_play(game);
  modes::World predicted = confirmed;
  Cues cues;
  for ([[maybe_unused]] const auto each : state) {
    predicted = confirmed;
    for (int tick = 0; tick < ticks; ++tick) predicted.step(cues);
    cues.clear();
  }
}

void keyframe(benchmark::State& state, const Game& game) {
  modes::World world = world_in_mid_play(game);
  pb::Keyframe received;
  for ([[maybe_unused]] const auto each : state) {
    benchmark::DoNotOptimize(received.ParseFromString(wire::keyframe_of(world, 0).SerializeAsString()));
    wire::load_keyframe(world, received);
  }
  state.counters["bytes"] = static_cast<double>(received.ByteSizeLong());
}

void open_replay(benchmark::State& state, const Game& game) {
  const std::string& bytes = recording(game);
  for ([[maybe_unused]] const auto each : state) benchmark::DoNotOptimize(wire::read_replays(bytes));
  state.counters["bytes"] = static_cast<double>(bytes.size());
}

void seek(benchmark::State& state, const Game& game) {
  session::ReplayPlayer player(replay_of(game));
  player.seek(player.replay().last_tick);
  Random random{1};
  for ([[maybe_unused]] const auto each : state) player.seek({random.below(player.replay().last_tick.count)});
}

BENCHMARK_CAPTURE(step, board, Game{"versus", 2});
BENCHMARK_CAPTURE(step, runner, Game{"race", 1});
BENCHMARK_CAPTURE(step, arena_4, Game{"arena", 4});
BENCHMARK_CAPTURE(step, arena_16, Game{"arena", 16});
BENCHMARK_CAPTURE(step, playground_16, Game{"playground", 16});
BENCHMARK_CAPTURE(step, climb_4, Game{"climb", 4});
BENCHMARK_CAPTURE(step, climb_16, Game{"climb", 16});
BENCHMARK_CAPTURE(rollback, arena_4_12_ticks, Game{"arena", 4}, 12);
BENCHMARK_CAPTURE(rollback, arena_16_120_ticks, Game{"arena", 16}, 120);
BENCHMARK_CAPTURE(keyframe, board, Game{"versus", 2});
BENCHMARK_CAPTURE(keyframe, arena_4, Game{"arena", 4});
BENCHMARK_CAPTURE(keyframe, playground_16, Game{"playground", 16});
BENCHMARK_CAPTURE(open_replay, versus_2, Game{"versus", 2});
BENCHMARK_CAPTURE(open_replay, royale_100, Game{"royale", 100, 120});
BENCHMARK_CAPTURE(seek, versus_2, Game{"versus", 2});
BENCHMARK_CAPTURE(seek, royale_100, Game{"royale", 100, 120});
BENCHMARK_CAPTURE(seek, playground_16_20_minutes, Game{"playground", 16, 1200});

}  // namespace
}  // namespace stackrun
