// stackrun-sim run: a server and its players in one process, on a virtual clock and a faulty network.
#include <cmath>
#include <fstream>

#include "tools/sim/app/options.hpp"
#include "tools/sim/clients/simulation.hpp"

namespace stackrun::sim {
namespace {

struct RunOptions {
  SimulationOptions simulation;
  std::string record;
  bool json = false;
};

Report report_of(const SimulationResult& result) {
  const session::Stats& stats = result.totals.stats;
  Report report = {{"hash", result.summary.hash_text()},
                   {"matches_finished", result.summary.matches_finished},
                   {"pieces", result.summary.pieces},
                   {"attacks", result.summary.attacks},
                   {"hashes_checked", stats.hashes_checked},
                   {"desyncs", stats.desyncs},
                   {"own_corrections", stats.own_corrections},
                   {"inputs", stats.inputs},
                   {"late_inputs", stats.late_inputs},
                   {"silences", stats.silences},
                   {"lead_ms", std::lround(result.lead_ms)},
                   {"rival_correction_px_median", stats.rival_correction_px(50)},
                   {"rival_correction_px_p99", stats.rival_correction_px(99)},
                   {"down_bytes_per_second", std::lround(result.down_bytes_per_second)}};
  if (stats.desyncs > 0) report["first_desync"] = stats.first_desync;
  return report;
}

int run_simulation(RunOptions options) {
  std::ofstream file;
  if (!options.record.empty()) {
    file.open(options.record, std::ios::binary);
    if (!file) throw std::runtime_error("Cannot write " + options.record + ".");
    options.simulation.replays = &file;
  }
  options.simulation.on_progress = Progress("ticks", options.simulation.ticks);
  const SimulationResult result = simulate(options.simulation);
  if (file.is_open() && !file.flush()) throw std::runtime_error("Cannot write " + options.record + ".");
  print(report_of(result), options.json);
  return result.totals.stats.desyncs == 0 ? 0 : 1;
}

Action configure_run(CLI::App& app) {
  auto options = std::make_shared<RunOptions>();
  SimulationOptions& simulation = options->simulation;
  app.option_defaults()->always_capture_default();
  add_game_options(app, simulation.plan.mode, simulation.plan.rules);
  app.add_option("--players", simulation.plan.players, "More than a room holds fill several")
      ->check(CLI::Range(1, 10'000));
  app.add_option("--room-size", simulation.plan.room_size, "0 for the mode's most")
      ->check(CLI::Range(0, 128));
  app.add_option("--skill", simulation.plan.skill,
                 "The bots' level; 0 plays at a person's pace and costs little")
      ->check(CLI::Range(0, bots::max_skill));
  app.add_option("--ticks", simulation.ticks, "How long to play; 60 are a second")
      ->check(CLI::Range(1, 1 << 30));
  app.add_option("--seed", simulation.plan.seed, "Everything follows from it");
  app.add_option("--rtt", simulation.conditions.rtt_ms, "Round trip, in ms")->check(CLI::Range(0, 3000));
  app.add_option("--jitter", simulation.conditions.jitter_ms, "Up to this many ms more, each way")
      ->check(CLI::Range(0, 1000));
  app.add_option("--stall", simulation.conditions.stall_ms,
                 "Each link freezes for this many ms about every 10 s")
      ->check(CLI::Range(0, 20'000));
  app.add_option("--record", options->record, "Write every match to this replay file");
  app.add_flag("--json", options->json, "Print one line of JSON");
  return [options] { return run_simulation(*options); };
}

const Command run_command("run", "Plays a server and its clients in one process, repeatably", configure_run);

}  // namespace
}  // namespace stackrun::sim
