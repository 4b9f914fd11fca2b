// Loading levels and asking for leaderboards, at a usual size and at ten times that and more.
#include <filesystem>
#include <random>

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "common/core/random.hpp"
#include "common/levels/load.hpp"
#include "common/modes/catalog.hpp"
#include "server/store/store.hpp"

namespace stackrun {
namespace {

void load_level(benchmark::State& state) {
  const auto side = static_cast<int>(state.range(0));
  std::string map = fmt::format(
      R"(<map orientation="orthogonal" width="{0}" height="{0}" tilewidth="8" tileheight="8">)"
      R"(<tileset firstgid="1" tilecount="1"/><layer width="{0}" height="{0}"><data encoding="csv">0)",
      side);
  Random random{1};
  for (int cell = 1; cell < side * side; ++cell) map += random.percent(30) ? ",1" : ",0";
  map += "</data></layer></map>";
  const auto read = [&](const std::filesystem::path& /*file*/, std::size_t /*max_bytes*/) { return map; };
  for ([[maybe_unused]] const auto each : state)
    benchmark::DoNotOptimize(levels::load_map("bench.tmx", read));
}

void fill_sprint_leaderboard(store::Store& store, int players) {
  Random random{1};
  std::future<pb::Receipt> last;
  for (int player = 0; player < players; ++player) {
    const std::string name = fmt::format("Player {}", player);
    store.sign_in({.identity = name, .name = name});
    last = store.store({.setup = {.mode = &modes::sprint, .seats = {{.name = name}}},
                        .standings = {{.place = 1, .score = random.between(1000, 9000)}},
                        .seats = {{name}},
                        .series = {.id = store.new_series_id(), .mode = &modes::sprint},
                        .finished = true,
                        .ticks = 9000,
                        .replay = {.bytes = "replay"}});
    if (player % 200 == 0) last.wait();
  }
  last.wait();
}

void leaderboard(benchmark::State& state) {
  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / fmt::format("stackrun-bench-{}", std::random_device()());
  {
    store::Store store(folder);
    fill_sprint_leaderboard(store, static_cast<int>(state.range(0)));
    pb::Query query;
    query.mutable_leaderboard()->set_mode("sprint");
    for ([[maybe_unused]] const auto each : state) {
      const pb::Answer answer = store.answer(query, "Player 7", nullptr).get();
      if (answer.leaderboard().rows().empty()) state.SkipWithError("the leaderboard is empty");
    }
  }
  std::filesystem::remove_all(folder);
}

BENCHMARK(load_level)->Arg(200)->Arg(2000);
BENCHMARK(leaderboard)->Arg(1000)->Arg(10'000)->UseRealTime();

}  // namespace
}  // namespace stackrun
