// Stepping, rollback, keyframes and replays, on matches that simulated players have really played.
#include <map>
#include <sstream>

#include <benchmark/benchmark.h>
#include <spdlog/spdlog.h>

#include "common/modes/catalog.hpp"
#include "common/session/replay_player.hpp"
#include "common/wire/convert.hpp"
#include "tools/sim/clients/simulation.hpp"

namespace stackrun {
namespace {

struct Workload {
  std::string mode;
  int players = 0;
  int seconds = 60;

  auto operator<=>(const Workload&) const = default;
};

const std::string& recording(const Workload& workload) {
  static std::map<Workload, std::string> recorded;
  std::string& bytes = recorded[workload];
  if (bytes.empty()) {
    spdlog::set_level(spdlog::level::err);
    std::ostringstream file;
    sim::simulate({.plan = {.mode = modes::find_mode(workload.mode),
                            .players = workload.players,
                            .all_check_everything = false},
                   .ticks = workload.seconds * ticks_per_second,
                   .replays = &file});
    bytes = file.str();
  }
  return bytes;
}

wire::Replay replay_of(const Workload& workload) { return wire::read_replays(recording(workload)).front(); }

modes::World world_in_mid_play(const Workload& workload) {
  session::ReplayPlayer player(replay_of(workload));
  player.seek({player.replay().last_tick.count / 2});
  return player.match().worlds.front();
}

/// An item is one tick of one world, with its input and events.
void step(benchmark::State& state, const Workload& workload) {
  const wire::Replay replay = replay_of(workload);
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

/// The same for the mode at that index of the catalog, so that a new mode is measured without being listed.
void step_each_mode(benchmark::State& state) {
  const modes::Mode& mode = *modes::all_modes()[state.range(0)];
  state.SetLabel(std::string(mode.name));
  step(state, {std::string(mode.name), std::max(mode.usual_players, mode.min_players)});
}

void rollback(benchmark::State& state, const Workload& workload, int ticks) {
  const modes::World confirmed = world_in_mid_play(workload);
  modes::World predicted = confirmed;
  Cues cues;
  for ([[maybe_unused]] const auto each : state) {
    predicted = confirmed;
    for (int tick = 0; tick < ticks; ++tick) predicted.step(cues);
    cues.clear();
  }
}

void keyframe(benchmark::State& state, const Workload& workload) {
  modes::World world = world_in_mid_play(workload);
  pb::Keyframe received;
  for ([[maybe_unused]] const auto each : state) {
    benchmark::DoNotOptimize(received.ParseFromString(wire::keyframe_of(world, 0).SerializeAsString()));
    wire::load_keyframe(world, received);
  }
  state.counters["bytes"] = static_cast<double>(received.ByteSizeLong());
}

void open_replay(benchmark::State& state, const Workload& workload) {
  const std::string& bytes = recording(workload);
  for ([[maybe_unused]] const auto each : state) benchmark::DoNotOptimize(wire::read_replays(bytes));
  state.counters["bytes"] = static_cast<double>(bytes.size());
}

void seek(benchmark::State& state, const Workload& workload) {
  session::ReplayPlayer player(replay_of(workload));
  player.seek(player.replay().last_tick);
  Random random{1};
  for ([[maybe_unused]] const auto each : state) player.seek({random.below(player.replay().last_tick.count)});
}

BENCHMARK_CAPTURE(step, board, Workload{"versus", 2});
BENCHMARK_CAPTURE(step, runner, Workload{"race", 1});
BENCHMARK_CAPTURE(step, arena_4, Workload{"arena", 4});
BENCHMARK_CAPTURE(step, arena_16, Workload{"arena", 16});
BENCHMARK_CAPTURE(step, playground_16, Workload{"playground", 16});
BENCHMARK_CAPTURE(step, climb_4, Workload{"climb", 4});
BENCHMARK_CAPTURE(step, climb_16, Workload{"climb", 16});
BENCHMARK(step_each_mode)->DenseRange(0, static_cast<int>(modes::all_modes().size()) - 1);
BENCHMARK_CAPTURE(rollback, arena_4_12_ticks, Workload{"arena", 4}, 12);
BENCHMARK_CAPTURE(rollback, arena_16_120_ticks, Workload{"arena", 16}, 120);
BENCHMARK_CAPTURE(keyframe, board, Workload{"versus", 2});
BENCHMARK_CAPTURE(keyframe, arena_4, Workload{"arena", 4});
BENCHMARK_CAPTURE(keyframe, playground_16, Workload{"playground", 16});
BENCHMARK_CAPTURE(open_replay, versus_2, Workload{"versus", 2});
BENCHMARK_CAPTURE(open_replay, royale_100, Workload{"royale", 100, 120});
BENCHMARK_CAPTURE(seek, versus_2, Workload{"versus", 2});
BENCHMARK_CAPTURE(seek, royale_100, Workload{"royale", 100, 120});
BENCHMARK_CAPTURE(seek, playground_16_20_minutes, Workload{"playground", 16, 1200});

}  // namespace
}  // namespace stackrun
