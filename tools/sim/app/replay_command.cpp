// stackrun-sim replay: plays a replay file again and checks every hash in it.
#include <iostream>

#include "tools/sim/app/options.hpp"
#include "tools/sim/clients/replay_summary.hpp"

namespace stackrun::sim {
namespace {

struct ReplayOptions {
  std::string file;
  bool json = false;
};

int verify(const ReplayOptions& options) {
  const std::vector<wire::Replay> replays = wire::read_replay_file(options.file);
  ReplaySummary summary;
  std::int64_t hashes_checked = 0;
  for (const wire::Replay& replay : replays) {
    summary.add(replay);
    hashes_checked += replay.hashes_checked;
  }
  const wire::Replay& last = replays.back();
  if (last.cut_off) {
    std::cerr << options.file << " is cut off; it was played up to tick " << last.last_tick.count << ".\n";
  }
  print({{"hash", summary.hash_text()},
         {"mode", replays.front().start.setup.mode->name},
         {"matches", summary.matches},
         {"matches_finished", summary.matches_finished},
         {"ticks", summary.ticks},
         {"pieces", summary.pieces},
         {"attacks", summary.attacks},
         {"hashes_checked", hashes_checked},
         {"cut_off", last.cut_off}},
        options.json);
  return 0;
}

Action configure_replay(CLI::App& app) {
  auto options = std::make_shared<ReplayOptions>();
  app.add_option("FILE", options->file, "A replay")->required();
  app.add_flag("--json", options->json, "Print one line of JSON");
  return [options] { return verify(*options); };
}

const Command replay_command("replay", "Re-simulates a replay and verifies it", configure_replay);

}  // namespace
}  // namespace stackrun::sim
