#include "common/wire/replay.hpp"

namespace stackrun::wire {

ReplayCursor::ReplayCursor(const Replay& replay) : replay_(&replay), match_(replay.start) {
  for (std::size_t world = 0; world < match_.worlds.size(); ++world) positions_.push_back({.track = world});
  apply_due_roster_changes();
}

void ReplayCursor::step(std::vector<Cues>& cues) {
  if (tick_ >= replay_->last_tick) return;
  cues.resize(match_.worlds.size());
  for (int world = 0; world < std::ssize(match_.worlds); ++world) {
    if (match_.worlds[world].tick() <= tick_) step(world, cues[world]);
  }
  ++tick_;
  apply_due_roster_changes();
}

void ReplayCursor::step(int world, Cues& cues) {
  TrackPosition& position = positions_[world];
  const std::vector<Change>& track = replay_->tracks[position.track];
  for (; position.change < track.size(); ++position.change) {
    if (const auto* steps = std::get_if<Steps>(&track[position.change])) {
      match_.worlds[world].step(cues);
      if (++position.steps_done == steps->count) position = {position.track, position.change + 1};
      return;
    }
    std::ignore = apply_change(match_.worlds[world], track[position.change], cues);
  }
}

void ReplayCursor::apply_due_roster_changes() {
  const std::vector<Replay::RosterChange>& roster_changes = replay_->roster_changes;
  for (; roster_changes_done_ < roster_changes.size() && roster_changes[roster_changes_done_].tick <= tick_;
       ++roster_changes_done_) {
    if (const std::optional<int> restarted = match_.apply(roster_changes[roster_changes_done_].entry)) {
      positions_.resize(match_.worlds.size());
      positions_[*restarted] = {.track = roster_changes[roster_changes_done_].track};
    }
  }
}

}  // namespace stackrun::wire
