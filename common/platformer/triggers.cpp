// What a runner triggers as it moves: coins, checkpoints, the finish, walkers, springs and spikes.
#include "common/platformer/tiles.hpp"
#include "common/platformer/world_steps.hpp"

namespace stackrun::platformer {
namespace {

/// Feet this far below the top of a walker still count as above it.
constexpr int walker_stomp_slack_px = 4;

class TriggerPass {
 public:
  TriggerPass(World& world, Cues& cues, int index, const Motion& motion)
      : world_(world), cues_(cues), index_(index), player_(world.players[index]), motion_(motion) {}

  /// Hazards act last, so a coin, checkpoint or finish that is reached in the same tick still counts.
  void run() {
    const CompiledLevel& compiled_level = *world_.compiled_level;
    const Box area = hull(horizontal_sweep(), player_.runner.body.box);
    for (const int index : compiled_level.trigger_grid.around(area)) {
      const Trigger& trigger = compiled_level.triggers[index];
      if (trigger.box.overlaps(area) && passed(trigger.box)) touch(trigger);
    }
    any_tile(world_.level(), area, [&](Point cell, Tile tile) {
      if (tile == Tile::spring && passed(spring_box(cell))) spring(cell);
      if (tile == Tile::spikes && hurt_by(spike_box(world_.level(), cell))) death_cause_ = DeathCause::spikes;
      return false;
    });
    if (player_.runner.body.box.y >= level_box(world_.level()).bottom()) death_cause_ = DeathCause::fall;
    if (death_cause_) kill(world_, cues_, index_, *death_cause_);
  }

 private:
  Box horizontal_sweep() const { return hull(motion_.start, motion_.after_x); }
  Box vertical_sweep() const { return hull(motion_.after_x, player_.runner.body.box); }
  bool passed(const Box& box) const {
    return horizontal_sweep().overlaps(box) || vertical_sweep().overlaps(box);
  }
  bool hurt_by(const Box& box) const {
    return hurt_box(horizontal_sweep()).overlaps(box) || hurt_box(vertical_sweep()).overlaps(box);
  }
  void emit_cue(CueKind kind, const Box& box, int first, int second = 0) {
    emit(world_, cues_, kind, index_, box.centre(), first, second);
  }

  void touch(const Trigger& trigger) {
    switch (trigger.kind) {
      case ObjectKind::coin: take_coin(trigger); break;
      case ObjectKind::checkpoint: reach_checkpoint(trigger); break;
      case ObjectKind::finish: finish(trigger); break;
      default: touch_walker(trigger.index);
    }
  }

  void take_coin(const Trigger& coin) {
    if (world_.coin_taken(coin.index)) return;
    const std::size_t word = coin.index / coins_per_word;
    if (world_.coin_bits.size() <= word) world_.coin_bits.resize(word + 1);
    world_.coin_bits[word] |= 1U << (coin.index % coins_per_word);
    ++player_.coins;
    emit_cue(CueKind::coin, coin.box, coin.index);
  }

  /// A racer who turns back keeps the furthest checkpoint.
  void reach_checkpoint(const Trigger& checkpoint) {
    const int index = checkpoint.index;
    if (world_.config().spawn_rule != SpawnRule::checkpoint || player_.checkpoint == index ||
        world_.run.split(index) > 0)
      return;
    set_checkpoint(world_, player_, index);
    if (world_.config().time_trial) {
      std::vector<std::int32_t>& splits = world_.run.splits;
      splits.resize(std::max<std::size_t>(splits.size(), index + 1));
      splits[index] = world_.clock_ticks;
    }
    emit_cue(CueKind::checkpoint, checkpoint.box, index, world_.run.split(index));
  }

  void finish(const Trigger& line) {
    if (!world_.config().time_trial || !player_.alive()) return;
    player_.life = Life::finished;
    world_.run.finish_ticks = world_.clock_ticks;
    const bool best = world_.best.finish_ticks == 0 || world_.clock_ticks < world_.best.finish_ticks;
    if (best) world_.best = world_.run;
    emit_cue(CueKind::finish, line.box, world_.clock_ticks, best ? 1 : 0);
  }

  void touch_walker(int index) {
    const Box walker = world_.walker_box(index);
    if (!passed(walker) || world_.walker_stomped(index)) return;
    const Box& box = player_.runner.body.box;
    if (motion_.start.bottom() > walker.y + walker_stomp_slack_px) {
      if (hurt_by(walker) && !player_.is_protected()) death_cause_ = DeathCause::walker;
    } else if (box.y >= motion_.start.y) {
      world_.stomped_walkers.push_back({static_cast<std::uint16_t>(index), walker_respawn_ticks});
      bounce(player_.runner, world_.compiled_level->tuning, world_.compiled_level->tuning.head_bounce_speed);
      emit_cue(CueKind::stomp, walker, nobody);
    }
  }

  void spring(Point cell) {
    if (player_.runner.body.speed.y < Fixed{}) return;
    bounce(player_.runner, world_.compiled_level->tuning, world_.compiled_level->tuning.spring_speed);
    emit_cue(CueKind::spring, spring_box(cell), cell.x, cell.y);
  }

  World& world_;
  Cues& cues_;
  int index_;
  Player& player_;
  const Motion& motion_;
  std::optional<DeathCause> death_cause_;
};

}  // namespace

void run_triggers(World& world, Cues& cues, int player, const Motion& motion) {
  TriggerPass(world, cues, player, motion).run();
}

}  // namespace stackrun::platformer
