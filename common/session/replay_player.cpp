#include "common/session/replay_player.hpp"

#include <algorithm>

namespace stackrun::session {
namespace {

constexpr int min_checkpoint_ticks = 5 * ticks_per_second;
constexpr int max_checkpoints = 128;

}  // namespace

ReplayPlayer::ReplayPlayer(wire::Replay replay)
    : replay_(std::move(replay)),
      cursor_(replay_),
      before_(replay_.start.worlds),
      checkpoint_ticks_(std::max(min_checkpoint_ticks, replay_.last_tick.count / max_checkpoints)),
      checkpoints_{cursor_} {}

void ReplayPlayer::step() {
  cursor_.step(cues_);
  if (tick().count == checkpoint_ticks_ * std::ssize(checkpoints_)) checkpoints_.push_back(cursor_);
}

void ReplayPlayer::play(double seconds) {
  for (blend_ += seconds * ticks_per_second; blend_ > 1 && !at_end(); blend_ -= 1) {
    before_ = match().worlds;
    step();
  }
  blend_ = std::min(blend_, 1.0);
}

void ReplayPlayer::seek(Tick target) {
  target = std::clamp(target, Tick{}, replay_.last_tick);
  const wire::ReplayCursor& nearest =
      checkpoints_[std::min<std::size_t>(target.count / checkpoint_ticks_, checkpoints_.size() - 1)];
  if (target < tick() || nearest.tick() > tick()) cursor_ = nearest;
  while (tick() < target) {
    step();
    for (Cues& cues : cues_) cues.clear();
  }
  before_ = match().worlds;
  blend_ = 1;
}

Scene ReplayPlayer::scene() {
  Scene scene{.setup = &match().setup,
              .standings = match().standings,
              .present = match().present,
              .clock_ticks = tick().count - 1 + blend_};
  for (int index = 0; index < std::ssize(match().worlds); ++index) {
    const modes::World& after = match().worlds[index];
    const bool follows = index < std::ssize(before_) && after.tick() - before_[index].tick() == 1;
    scene.worlds.push_back({follows ? &before_[index] : &after, &after, static_cast<float>(blend_), {}});
    if (index >= std::ssize(cues_)) continue;
    for (const Cue& cue : std::exchange(cues_[index], {})) scene.cues.push_back({index, cue});
  }
  return scene;
}

}  // namespace stackrun::session
