// stackrun-sim soak: many seeds of joins, leaves, resumes, stalls and garbled frames, and of whole evenings.
#include <iostream>

#include "tools/sim/app/options.hpp"
#include "tools/sim/soak/evening.hpp"
#include "tools/sim/soak/soak.hpp"

namespace stackrun::sim {
namespace {

struct SoakOptions {
  std::uint64_t first_seed = 1;
  int seeds = 100;
  int desync_at_tick = 0;
  std::string only;
  bool json = false;
};

/// Gives the failure, if any.
std::string play_network_case(std::uint64_t seed, int desync_at_tick, SoakResult& sum) {
  const SoakResult result = soak({seed, desync_at_tick > 0 ? std::optional(desync_at_tick) : std::nullopt});
  sum.hashes_checked += result.hashes_checked;
  sum.matches += result.matches;
  sum.faults += result.faults;
  return result.failure.empty() ? "" : "(" + result.mode + "): " + result.failure;
}

int run_soak(const SoakOptions& options) {
  Progress progress("seeds", options.seeds);
  SoakResult sum;
  Tally tally;
  Report failures = Report::array();
  for (int done = 0; done < options.seeds; progress(++done)) {
    const std::uint64_t seed = options.first_seed + done;
    std::string failure;
    if (options.only != "evening") failure = play_network_case(seed, options.desync_at_tick, sum);
    if (options.only != "network" && failure.empty()) {
      failure = play_evening(seed, tally);
      if (!failure.empty()) failure.insert(0, "(evening): ");
    }
    if (failure.empty()) continue;
    std::cerr << "seed " << seed << ' ' << failure << '\n';
    failures.push_back(seed);
  }
  print({{"seeds", options.seeds},
         {"matches", sum.matches},
         {"faults", sum.faults},
         {"hashes_checked", sum.hashes_checked},
         {"runs_checked", tally.runs},
         {"record_replays_checked", tally.record_replays},
         {"series_points_checked", tally.series_points},
         {"ratings_checked", tally.ratings},
         {"unrated_duels_checked", tally.unrated_duels},
         {"timed_starts_checked", tally.timed_starts},
         {"kicks_checked", tally.kicks},
         {"full_shares_checked", tally.full_shares},
         {"crashes", tally.crashes},
         {"seats_taken_back", tally.seats_taken_back},
         {"failed_seeds", failures}},
        options.json);
  return failures.empty() ? 0 : 1;
}

Action configure_soak(CLI::App& app) {
  auto options = std::make_shared<SoakOptions>();
  app.option_defaults()->always_capture_default();
  app.add_option("--seed", options->first_seed, "The first seed");
  app.add_option("--seeds", options->seeds, "How many to run")->check(CLI::Range(1, 1 << 30));
  app.add_option("--plant", options->desync_at_tick, "Corrupt one client at this tick, to see it caught")
      ->check(CLI::Range(0, 100));
  app.add_option("--only", options->only, "Play only this part of each seed")
      ->check(CLI::IsMember({"network", "evening"}));
  app.add_flag("--json", options->json, "Print one line of JSON");
  return [options] { return run_soak(*options); };
}

const Command soak_command("soak", "Checks invariants over many seeds of network faults and whole evenings",
                           configure_soak);

}  // namespace
}  // namespace stackrun::sim
