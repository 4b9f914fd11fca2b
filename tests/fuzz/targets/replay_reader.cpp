// A replay is refused by name, or else it can be played and sought in.
#include "common/session/replay_player.hpp"
#include "common/wire/match_log.hpp"
#include "tests/fuzz/targets/target.hpp"
#include "tests/fuzz/targets/traffic.hpp"

namespace stackrun::fuzz {
namespace {

constexpr int max_viewed_frames = 300;
/// The magic bytes and the ReplayHeader.
constexpr std::size_t steps_of_header = 2;

bool run_replay_reader(std::string_view input) {
  std::vector<wire::Replay> replays;
  try {
    replays = wire::read_replays(joined_bytes(decode(input)));
  } catch (const wire::ReplayError&) {
    return false;
  }
  session::ReplayPlayer player(std::move(replays.back()));
  for (int frame = 0; frame < max_viewed_frames && !player.at_end(); ++frame) {
    player.play(4.0 / ticks_per_second);
    player.scene();
  }
  const Tick reached = player.tick();
  const std::uint64_t hash = wire::hash_worlds(player.match().worlds);
  player.seek(Tick{reached.count / 2});
  player.scene();
  player.seek(reached);
  require(wire::hash_worlds(player.match().worlds) == hash, "Seeking and playing end in different states.");
  return reached.count > 0;
}

/// Whole, and also cut off before the first hash, so that a changed start or input is still played.
std::vector<std::string> replay_reader_seeds() {
  std::vector<std::string> all;
  for (const Traffic& traffic : recorded_traffic()) {
    Script script = {{.bytes = std::string(wire::replay_magic)}};
    for (std::string rest = traffic.replay.substr(wire::replay_magic.size()); !rest.empty();) {
      script.push_back({.bytes = take_whole_frame(rest)});
    }
    all.push_back(encode(script));
    do {
      script.pop_back();
    } while (wire::read_replays(joined_bytes(script)).front().hashes_checked > 0);
    if (run_replay_reader(encode(script))) all.push_back(encode(script));
  }
  return all;
}

const google::protobuf::Message& message_at(std::size_t step) {
  return step < steps_of_header ? message_of_type<pb::ReplayHeader>(step)
                                : message_of_type<pb::ReplayEntry>(step);
}

}  // namespace

const Target replay_reader = {
    .run = run_replay_reader, .seeds = replay_reader_seeds, .message_at = message_at};

}  // namespace stackrun::fuzz
