#include "tools/sim/clients/replay_summary.hpp"

#include <fmt/format.h>

#include "common/platformer/events.hpp"
#include "common/tetris/events.hpp"

namespace stackrun::sim {
namespace {

template <class Kind>
bool is(const Cue& cue, Kind kind) {
  return cue.kind == static_cast<std::uint8_t>(kind);
}

}  // namespace

void ReplaySummary::add(const wire::Replay& replay) {
  const Numbers both = {static_cast<std::int64_t>(hash),
                        static_cast<std::int64_t>(wire::hash_worlds(replay.end.worlds))};
  hash = hash_numbers(both);
  ++matches;
  matches_finished += replay.results ? 1 : 0;
  ticks += replay.last_tick.count;

  std::vector<Cues> by_world;
  for (wire::ReplayCursor cursor(replay); cursor.tick() < replay.last_tick;) {
    cursor.step(by_world);
    for (Cues& cues : by_world) {
      for (const Cue& cue : cues) {
        const bool knockout = is(cue, platformer::CueKind::death) && cue.args[2] != platformer::nobody;
        attacks += knockout || is(cue, tetris::CueKind::attack) ? 1 : 0;
        pieces += is(cue, tetris::CueKind::lock) ? 1 : 0;
      }
      cues.clear();
    }
  }
}

std::string ReplaySummary::hash_text() const { return fmt::format("{:016x}", hash); }

}  // namespace stackrun::sim
