// What a runner sets off on its way: coins, checkpoints, the finish, walkers, springs and spikes.
#include "common/platformer/phases.hpp"
#include "common/platformer/tiles.hpp"

namespace stackrun::platformer {
namespace {

/// Feet this far below the top of a walker still count as above it.
constexpr int walker_stomp_slack_px = 4;

class Toucher {
 public:
  Toucher(World& world, Cues& cues, int index, const Stride& stride)
      : world_(world), cues_(cues), index_(index), player_(world.players[index]), stride_(stride) {}

  /// Prizes come before hazards, so a runner who reaches both in one tick keeps the prize.
  void touch_all() {
    const CompiledLevel& compiled_level = *world_.compiled_level;
    const Box area = hull(sideways(), player_.runner.body.box);
    for (const int index : compiled_level.trigger_grid.around(area)) {
      const Trigger& trigger = compiled_level.triggers[index];
      if (trigger.box.overlaps(area) && passed(trigger.box)) touch(trigger);
    }
    any_tile(world_.level(), area, [&](Point cell, Tile tile) {
      if (tile == Tile::spring && passed(spring_box(cell))) spring(cell);
      if (tile == Tile::spikes && hurt_by(spike_box(world_.level(), cell))) harm_ = Harm::spikes;
      return false;
    });
    if (player_.runner.body.box.y >= level_box(world_.level()).bottom()) harm_ = Harm::fall;
    if (harm_) kill(world_, cues_, index_, *harm_);
  }

 private:
  Box sideways() const { return hull(stride_.start, stride_.turn); }
  Box upright() const { return hull(stride_.turn, player_.runner.body.box); }
  bool passed(const Box& box) const { return sideways().overlaps(box) || upright().overlaps(box); }
  bool hurt_by(const Box& box) const {
    return hurt_box(sideways()).overlaps(box) || hurt_box(upright()).overlaps(box);
  }
  void report(CueKind kind, const Box& box, int first, int second = 0) {
    emit(world_, cues_, kind, index_, box.centre(), first, second);
  }

  void touch(const Trigger& trigger) {
    switch (trigger.kind) {
      case ObjectKind::coin: take_coin(trigger); break;
      case ObjectKind::checkpoint: reach_checkpoint(trigger); break;
      case ObjectKind::finish: finish(trigger); break;
      default: meet_walker(trigger.index);
    }
  }

  void take_coin(const Trigger& coin) {
    if (world_.coin_taken(coin.index)) return;
    const std::size_t word = coin.index / coins_per_word;
    if (world_.coin_bits.size() <= word) world_.coin_bits.resize(word + 1);
    world_.coin_bits[word] |= 1U << (coin.index % coins_per_word);
    ++player_.coins;
    report(CueKind::coin, coin.box, coin.index);
  }

  /// A racer who turns back keeps the furthest checkpoint.
  void reach_checkpoint(const Trigger& checkpoint) {
    const int index = checkpoint.index;
    if (world_.config().combat || player_.checkpoint == index || world_.run.split(index) > 0) return;
    player_.checkpoint = static_cast<std::int8_t>(index);
    if (world_.config().time_trial) {
      std::vector<std::int32_t>& splits = world_.run.splits;
      splits.resize(std::max<std::size_t>(splits.size(), index + 1));
      splits[index] = world_.clock_ticks;
    }
    report(CueKind::checkpoint, checkpoint.box, index, world_.run.split(index));
  }

  void finish(const Trigger& line) {
    if (!world_.config().time_trial || !player_.alive()) return;
    player_.life = Life::finished;
    world_.run.finish_ticks = world_.clock_ticks;
    const bool best = world_.best.finish_ticks == 0 || world_.clock_ticks < world_.best.finish_ticks;
    if (best) world_.best = world_.run;
    report(CueKind::finish, line.box, world_.clock_ticks, best ? 1 : 0);
  }

  void meet_walker(int index) {
    const Box walker = world_.walker_box(index);
    if (!passed(walker) || world_.walker_stomped(index)) return;
    const Box& box = player_.runner.body.box;
    if (stride_.start.bottom() > walker.y + walker_stomp_slack_px) {
      if (hurt_by(walker) && !player_.is_protected()) harm_ = Harm::walker;
    } else if (box.y >= stride_.start.y) {
      world_.stomped_walkers.push_back({static_cast<std::uint16_t>(index), walker_gone_ticks});
      bounce(player_.runner, world_.compiled_level->tuning, world_.compiled_level->tuning.head_bounce_speed);
      report(CueKind::stomp, walker, nobody);
    }
  }

  void spring(Point cell) {
    if (player_.runner.body.speed.y < Fixed{}) return;
    bounce(player_.runner, world_.compiled_level->tuning, world_.compiled_level->tuning.spring_speed);
    report(CueKind::spring, spring_box(cell), cell.x, cell.y);
  }

  World& world_;
  Cues& cues_;
  int index_;
  Player& player_;
  const Stride& stride_;
  std::optional<Harm> harm_;
};

}  // namespace

void touch_level(World& world, Cues& cues, int player, const Stride& stride) {
  Toucher(world, cues, player, stride).touch_all();
}

}  // namespace stackrun::platformer
