#include "common/session/prediction.hpp"

#include <cmath>

#include "common/wire/protocol.hpp"

namespace stackrun::session {
namespace {

/// A correction larger than this is a respawn or the like, and sliding there would look wrong.
constexpr int max_faded_px = 48;
constexpr float fade_seconds = 0.07F;
/// A window that is not being drawn takes no cues.
constexpr std::size_t max_kept_cues = 1024;

}  // namespace

Prediction::Prediction(const modes::World& confirmed, bool shown)
    : predicted_(confirmed), scratch_(confirmed), confirmed_tick_(confirmed.tick()), shown_(shown) {}

bool Prediction::may_step() const {
  return !predicted_.over() && predicted_.tick() - confirmed_tick_ < wire::max_prediction_ticks;
}

void Prediction::play_tick(modes::World& world) {
  cues_.clear();
  for (const Player& player : players) player.seat.play(world, world.tick() == confirmed_tick_, cues_);
  world.step(cues_);
}

void Prediction::admit(const Cues& cues) {
  if (!shown_) return;
  for (const Cue& cue : cues) {
    if (filter_.admit(cue) && new_cues_.size() < max_kept_cues) new_cues_.push_back(cue);
  }
}

void Prediction::rebase(const modes::World& confirmed, const Cues& confirmed_cues, int runners,
                        Stats& stats) {
  filter_.rewind_to(confirmed_tick_);
  admit(confirmed_cues);
  confirmed_tick_ = confirmed.tick();

  std::swap(predicted_, scratch_);
  const modes::World& before = scratch_;
  predicted_ = confirmed;
  while (predicted_.tick() < before.tick() && may_step()) {
    play_tick(predicted_);
    admit(cues_);
  }
  if (predicted_.tick() == before.tick() || predicted_.over() != before.over()) {
    measure_correction(before, runners, stats);
  }
}

void Prediction::measure_correction(const modes::World& before, int runners, Stats& stats) {
  const bool own_changed = std::ranges::any_of(players, [&](const Player& player) {
    return before.player_hash(player.seat.player()) != predicted_.player_hash(player.seat.player());
  });
  const std::vector<Point> was = before.positions();
  const std::vector<Point> is = predicted_.positions();
  stats.own_corrections += own_changed ? 1 : 0;
  stats.rollbacks += own_changed || was != is ? 1 : 0;
  if (was.size() != is.size()) return offsets_.clear();

  offsets_.resize(is.size());
  for (int index = 0; index < std::ssize(is); ++index) {
    const Point jump = was[index] - is[index];
    const int distance_px = std::max(std::abs(jump.x), std::abs(jump.y));
    if (distance_px == 0) continue;
    Offset& offset = offsets_[index];
    offset = distance_px > max_faded_px ? Offset{} : Offset{offset.x + jump.x, offset.y + jump.y};
    const bool own =
        std::ranges::any_of(players, [&](const Player& each) { return each.seat.player() == index; });
    if (index < runners && !own) {
      ++stats.rival_corrections_px[std::min<std::size_t>(distance_px, stats.rival_corrections_px.size() - 1)];
    }
  }
}

void Prediction::advance(Tick clock, bool paused, Stats& stats) {
  clock_ = clock;
  const auto resync_if_running = [&] {
    running_ = !paused && clock >= predicted_.tick() && may_step();
    if (!running_) return;
    for (Player& player : players) player.seat.resync_keys(predicted_.tick());
  };
  for (resync_if_running(); running_ && predicted_.tick() < clock; resync_if_running()) {
    for (Player& player : players) {
      if (!player.bot) continue;
      bot_inputs_.clear();
      player.bot->act(predicted_, bot_inputs_);
      for (const Input& input : bot_inputs_) press(player, input);
    }
    play_tick(predicted_);
    admit(cues_);
    stats.live_ticks += std::ssize(players);
  }
}

void Prediction::press(Player& player, const Input& input) const {
  running_ ? player.seat.press(input, predicted_.tick()) : player.seat.note(input, clock_);
}

ShownWorld Prediction::show(double clock_ticks, float seconds_passed) {
  const float kept = std::exp(-seconds_passed / fade_seconds);
  for (Offset& offset : offsets_) offset = {offset.x * kept, offset.y * kept};
  if (!running_) return {&predicted_, &predicted_, 0, offsets_};
  scratch_ = predicted_;
  play_tick(scratch_);
  const auto blend = static_cast<float>(std::clamp(clock_ticks - predicted_.tick().count, 0.0, 1.0));
  return {&predicted_, &scratch_, blend, offsets_};
}

}  // namespace stackrun::session
