// A runner's tick in the well, the lift that follows it up, and the items that it collects.
#include "common/climb/well.hpp"

namespace stackrun::climb {
namespace {

using platformer::DeathCause;
using platformer::feet;

struct MishapRule {
  DeathCause cause;
  int charge_lost;
};
/// By Mishap.
constexpr std::array<MishapRule, static_cast<int>(Mishap::last) + 1> mishap_rules = {{
    {DeathCause::crush, charge_per_mishap},
    {DeathCause::prop, charge_per_mishap},
    {DeathCause::spikes, charge_per_mishap},
    {DeathCause::crush, charge_per_mishap},
    {DeathCause::fall, 0},
    {DeathCause::fall, charge_per_mishap},
}};

struct ItemRule {
  ItemKind kind;
  int rows_up;  ///< Above the cell in which a runner would stand. From three on it takes a dash.
};
/// Items come in this order, over and over.
constexpr auto item_cycle = std::to_array<ItemRule>({{ItemKind::gem, 2},
                                                     {ItemKind::gem, 3},
                                                     {ItemKind::beam, 2},
                                                     {ItemKind::gem, 4},
                                                     {ItemKind::gem, 3},
                                                     {ItemKind::frost, 3},
                                                     {ItemKind::gem, 4}});

/// The top of the column ahead. Facing a cliff, a runner wants a step at its foot instead.
Point pointed_cell(const WellGrid& locked, const platformer::Runner& runner) {
  const Point own = locked.cell_at(runner.body.box.centre());
  const Point ahead = locked.surface(std::clamp(own.x + runner.facing(), 0, tetris::board_width - 1));
  return ahead.y <= own.y + 1 ? ahead : own;
}

}  // namespace

void Well::step_climber(Climber& climber, const platformer::Tuning& tuning, Cues& cues) {
  const platformer::Controls controls = climber.controls;
  climber.controls.pressed = 0;
  count_down(climber.life_ticks);
  count_down(climber.mark.ticks_left);
  if (climber.mishap) {
    if (climber.life_ticks == 0) respawn(climber, cues);
    return;
  }

  platformer::Runner& runner = climber.runner;
  const platformer::Motion motion = step_runner(runner, controls, tuning, solids());
  emit_motion_cues(runner, motion, climber.player, game.tick, cues);
  const WellGrid locked = stack();
  const Box& box = climber.box();
  if (runner.stance == platformer::Stance::ground) {
    if (locked.overlaps(box.moved(platformer::one_down))) {
      climber.footing_row = std::clamp(height_of(box), floor_row, floor_row + tetris::board_height);
      best_row = std::max(best_row, climber.footing_row);
    }
    if (controls.just_pressed(Key::down)) {
      climber.mark = {locked.box_of(pointed_cell(locked, runner)).centre(), mark_ticks};
      emit(cues, CueKind::mark, climber.player, climber.mark.at);
    }
  }
  if (item && item->box().overlaps(box)) take_item(climber, cues);

  climber.trapped_ticks = locked.walls_in(box) ? climber.trapped_ticks + 1 : 0;
  if (climber.trapped_ticks >= walled_in_ticks) kill(climber, Mishap::walled_in, cues);
  if (platformer::hurt_box(box).bottom() > lava_y()) kill(climber, Mishap::lava, cues);
  if (controls.just_pressed(Key::retry)) kill(climber, Mishap::gave_up, cues);
}

/// On the stack as near as can be to its last footing, and rather below than above, so that no mishap is a
/// short cut. It waits while there is no place out of the lava.
void Well::respawn(Climber& climber, Cues& cues) {
  const WellGrid locked = stack();
  const WellGrid all = solids();
  std::optional<Box> best;
  std::tuple<bool, bool, int, int> least;
  for (int column = 0; column < tetris::board_width; ++column) {
    const Box place = locked.standing_in(locked.surface(column));
    if (place.bottom() > lava_y() || all.overlaps(place)) continue;
    const int gain = height_of(place) - climber.footing_row;
    const bool exposed = place.bottom() > lava_y() - cell_px / 2 ||
                         (game.falling && locked.in_path(game.falling->piece, place));
    const std::tuple cost(exposed, gain > 0, std::abs(gain), std::abs(place.x - climber.box().x));
    if (best && cost >= least) continue;
    best = place;
    least = cost;
  }
  if (!best) return;
  climber.runner = {.body = {.box = *best}, .stance = platformer::Stance::ground};
  climber.mishap.reset();
  climber.life_ticks = protection_ticks;
  cues.push_back(
      make_cue(platformer::CueKind::respawn, climber.player, game.tick, {feet(*best).x, feet(*best).y}));
}

void Well::kill(Climber& climber, Mishap cause, Cues& cues) {
  if (climber.mishap) return;
  const MishapRule& rule = mishap_rules[static_cast<int>(cause)];
  climber.mishap = cause;
  climber.life_ticks = respawn_ticks;
  climber.trapped_ticks = 0;
  tetris::count_up(climber.mishaps);
  add_charge(-rule.charge_lost);
  const Point at = climber.box().centre();
  cues.push_back(make_cue(platformer::CueKind::death, climber.player, game.tick,
                          {at.x, at.y, platformer::nobody, static_cast<int>(rule.cause)}));
}

/// Nudges every runner that is inside something out of it.
void Well::push_out_runners(const WellGrid& grid, int reach_px, Mishap otherwise, Cues& cues) {
  for (Climber& climber : climbers) {
    if (climber.mishap) continue;
    if (const std::optional<Box> free = platformer::nearest_free(climber.box(), grid, reach_px)) {
      climber.runner.body.box = *free;
    } else {
      kill(climber, otherwise, cues);
    }
  }
}

/// The lift's floor takes the place of the stack's lowest row. Everything above stays where it is.
void Well::step_lift(Cues& cues) {
  count_down(lift_ticks);
  if (game.tick.count % free_charge_ticks == free_charge_ticks - 1) add_charge(1);
  const bool piece_on_floor = game.falling && game.falling->piece.low().y == 0;
  if (lift_ticks > 0 || charge == 0 || piece_on_floor || floor_row == top_floor_row || !lift_called()) return;
  --charge;
  ++floor_row;
  lift_ticks = lift_row_ticks;
  game.stack.remove(tetris::row_bit(0));
  if (game.falling) {
    game.falling->piece = game.falling->piece.moved({0, -1});
    --game.falling->lowest_row;
  }
  emit(cues, CueKind::lift, builder, {well_width_px / 2, -floor_row * cell_px});
  push_out_runners(solids(), cell_px, Mishap::left_behind, cues);
}

bool Well::lift_called() const {
  return std::ranges::any_of(climbers, [&](const Climber& climber) {
    return !climber.mishap &&
           std::min(climber.footing_row, height_of(climber.box())) >= floor_row + lift_call_rows;
  });
}

void Well::step_item(Cues& cues) {
  count_down(item_ticks);
  const WellGrid locked = stack();
  if (item && locked.overlaps(item->box())) {
    // An item that is built over floats up to the surface.
    item->at = locked.box_of(locked.surface(cell_of(item->at.x))).centre();
  }
  if (item_ticks > 0) return;
  if (item) {
    item.reset();
    item_ticks = item_gap_ticks;
  } else if (const std::optional<int> column = item_rolls.draw()) {
    const ItemRule& rule = item_cycle[(item_rolls.drawn - 1) % item_cycle.size()];
    item = Item{rule.kind, locked.box_of(locked.surface(*column) + Point{0, rule.rows_up}).centre()};
    item->at.y = std::min(item->at.y, lava_y() - 2 * cell_px);
    item_ticks = item_life_ticks;
    emit(cues, CueKind::item_appeared, builder, item->at);
  }
}

void Well::take_item(Climber& climber, Cues& cues) {
  switch (item->kind) {
    case ItemKind::gem: add_charge(charge_per_gem); break;
    case ItemKind::frost: add_surge(-frost_px); break;
    case ItemKind::beam:
      if (!game.queue.empty()) game.queue.front() = tetris::Shape::i;
      break;
  }
  tetris::count_up(climber.items);
  emit(cues, CueKind::item_taken, climber.player, item->at, static_cast<int>(item->kind));
  item.reset();
  item_ticks = item_gap_ticks;
}

}  // namespace stackrun::climb
