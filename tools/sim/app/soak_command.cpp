// stackrun-sim soak: many seeds of joins, leaves, resumes, stalls and garbled frames, in every mode.
#include <iostream>

#include "tools/sim/app/options.hpp"
#include "tools/sim/soak/soak.hpp"

namespace stackrun::sim {
namespace {

struct SoakOptions {
  std::uint64_t first_seed = 1;
  int seeds = 100;
  int desync_at_tick = 0;
  bool json = false;
};

int run_soak(const SoakOptions& options) {
  Progress progress("seeds", options.seeds);
  SoakResult sum;
  Report failures = Report::array();
  for (int done = 0; done < options.seeds; progress(++done)) {
    const std::uint64_t seed = options.first_seed + done;
    const SoakResult result =
        soak({seed, options.desync_at_tick > 0 ? std::optional(options.desync_at_tick) : std::nullopt});
    sum.hashes_checked += result.hashes_checked;
    sum.matches += result.matches;
    sum.faults += result.faults;
    if (result.failure.empty()) continue;
    std::cerr << "seed " << seed << " (" << result.mode << "): " << result.failure << '\n';
    failures.push_back(seed);
  }
  print({{"seeds", options.seeds},
         {"matches", sum.matches},
         {"faults", sum.faults},
         {"hashes_checked", sum.hashes_checked},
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
  app.add_flag("--json", options->json, "Print one line of JSON");
  return [options] { return run_soak(*options); };
}

const Command soak_command("soak", "Checks invariants over many seeds of network faults", configure_soak);

}  // namespace
}  // namespace stackrun::sim
