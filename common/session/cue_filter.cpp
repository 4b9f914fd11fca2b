#include "common/session/cue_filter.hpp"

#include <cstdlib>

namespace stackrun::session {
namespace {

/// How far a correction may move a cue in time for it to count as the same one.
constexpr int tolerance_ticks = 12;

}  // namespace

void CueFilter::rewind_to(Tick tick) {
  std::erase_if(fired_, [&](const Fired& fired) {
    return fired.cue.tick < (fired.on_timeline ? tick : tick - tolerance_ticks);
  });
  for (Fired& fired : fired_) fired.on_timeline = false;
}

bool CueFilter::admit(const Cue& cue) {
  for (Fired& fired : fired_) {
    if (!fired.on_timeline && fired.cue.kind == cue.kind && fired.cue.player == cue.player &&
        std::abs(fired.cue.tick - cue.tick) <= tolerance_ticks) {
      fired = {cue};
      return false;
    }
  }
  fired_.push_back({cue});
  return true;
}

}  // namespace stackrun::session
