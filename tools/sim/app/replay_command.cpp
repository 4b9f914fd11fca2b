// stackrun-sim replay: plays a replay file again and checks every hash in it.
#include <iostream>

#include "tools/sim/app/options.hpp"
#include "tools/sim/crowd/tally.hpp"

namespace stackrun::sim {
namespace {

struct ReplayOptions {
  std::string file;
  bool json = false;
};

int verify(const ReplayOptions& options) {
  const std::vector<wire::Replay> replays = wire::read_replay_file(options.file);
  Tally tally;
  std::int64_t hashes_checked = 0;
  for (const wire::Replay& replay : replays) {
    tally.add(replay);
    hashes_checked += replay.hashes_checked;
  }
  const wire::Replay& last = replays.back();
  if (last.cut_off) {
    std::cerr << options.file << " is cut off; it was played up to tick " << last.last_tick.count << ".\n";
  }
  print({{"hash", tally.hash_text()},
         {"mode", replays.front().start.setup.mode->name},
         {"matches", tally.matches},
         {"matches_finished", tally.matches_finished},
         {"ticks", tally.ticks},
         {"pieces", tally.pieces},
         {"attacks", tally.attacks},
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
