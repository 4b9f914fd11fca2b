#include "common/wire/replay.hpp"

namespace stackrun::wire {

ReplayCursor::ReplayCursor(const Replay& replay) : replay_(&replay), match_(replay.start) {
  for (std::size_t world = 0; world < match_.worlds.size(); ++world) places_.push_back({.track = world});
  apply_due_notices();
}

void ReplayCursor::step(std::vector<Cues>& cues) {
  if (tick_ >= replay_->last_tick) return;
  cues.resize(match_.worlds.size());
  for (int world = 0; world < std::ssize(match_.worlds); ++world) {
    if (match_.worlds[world].tick() <= tick_) step(world, cues[world]);
  }
  ++tick_;
  apply_due_notices();
}

void ReplayCursor::step(int world, Cues& cues) {
  Place& place = places_[world];
  const std::vector<Change>& track = replay_->tracks[place.track];
  for (; place.change < track.size(); ++place.change) {
    if (const auto* steps = std::get_if<Steps>(&track[place.change])) {
      match_.worlds[world].step(cues);
      if (++place.steps_done == steps->count) place = {place.track, place.change + 1};
      return;
    }
    std::ignore = apply_change(match_.worlds[world], track[place.change], cues);
  }
}

void ReplayCursor::apply_due_notices() {
  const std::vector<Replay::Notice>& notices = replay_->notices;
  for (; notices_done_ < notices.size() && notices[notices_done_].tick <= tick_; ++notices_done_) {
    if (const std::optional<int> restarted = match_.apply(notices[notices_done_].entry)) {
      places_.resize(match_.worlds.size());
      places_[*restarted] = {.track = notices[notices_done_].track};
    }
  }
}

}  // namespace stackrun::wire
