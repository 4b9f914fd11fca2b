// Lava and rubble, which are all that an attack can do to a well. Neither ever adds to its stack.
#include "common/climb/well.hpp"

namespace stackrun::climb {
namespace {

constexpr int max_surge_px = tetris::visible_rows * cell_px;
/// By roll: how many columns from a runner a rock is aimed.
constexpr std::array rubble_aim = {0, 0, 0, 0, -1, -1, 1, 1, -2, 2};

}  // namespace

void Well::receive_attack(int lava_px, int rocks, Cues& cues) {
  rubble_due = static_cast<std::uint8_t>(std::min(rubble_due + rocks, max_rubble_due));
  add_surge(lava_px);
  emit(cues, CueKind::lava_surge, builder, {well_width_px / 2, lava_y()}, lava_px);
}

void Well::add_surge(int px) {
  surge_px = static_cast<std::int16_t>(std::clamp(surge_px + px, -max_surge_px, max_surge_px));
}

void Well::step_lava(Cues& cues) {
  // Half a pixel a tick is slow enough to run from.
  const int surged_px = game.tick.count % 2 == 0 ? platformer::sign(surge_px) : 0;
  add_surge(-surged_px);
  lava =
      std::clamp(lava + lava_speed(game.tick) + Fixed::whole(surged_px),
                 Fixed::whole(floor_row * cell_px - lava_lag_px), Fixed::whole(platformer::max_distance_px));

  const Point surface = {well_width_px / 2, lava_y()};
  if (lava.rounded() <= (floor_row + game.stack.board.height()) * cell_px) {
    submerged_ticks = 0;
  } else if (submerged_ticks >= drowning_ticks) {
    status = WellStatus::drowned;
    emit(cues, CueKind::drowned, builder, surface);
  } else if (submerged_ticks++ % ticks_per_second == 0) {
    emit(cues, CueKind::drowning, builder, surface);
  }
}

void Well::announce_rubble(Cues& cues) {
  count_down(rubble_ticks);
  if (game.tick.count % stray_rubble_ticks == stray_rubble_ticks - 1 && rubble_due == 0) rubble_due = 1;
  if (rubble_due == 0 || rubble_ticks > 0 || rubble.size() == rubble.max_size() || climbers.empty()) return;
  const std::optional<int> roll = rubble_rolls.draw();
  if (!roll) return;
  const Climber& target = climbers[rubble_rolls.drawn % climbers.size()];
  const int column =
      std::clamp(cell_of(target.box().centre().x) + rubble_aim[*roll], 0, tetris::board_width - 1);
  rubble.push_back({stack().box_of({column, rubble_start_row}).centre(), rubble_warning_ticks});
  --rubble_due;
  rubble_ticks = rubble_gap_ticks;
  emit(cues, CueKind::rubble_warning, builder, rubble.back().at);
}

/// Gives false once the rock has burst. It bursts on the falling piece, and breaks a locked cell.
bool Well::step_rubble(Rubble& rock, Cues& cues) {
  count_down(rock.warning_ticks);
  if (rock.warning_ticks > 0) return true;
  rock.at.y += rubble_fall_px;
  for (Climber& climber : climbers) {
    if (climber.life_ticks == 0 && rock.box().overlaps(platformer::hurt_box(climber.box()))) {
      kill(climber, Mishap::rubble, cues);
    }
  }
  const Point tip = platformer::feet(rock.box());
  const WellGrid grid = solids();
  const Point cell = grid.cell_at(tip);
  if (!grid.board.solid(cell)) return true;
  const bool breaks = game.stack.colour(cell) != tetris::Colour::empty;
  if (breaks) game.stack.erase(cell);
  emit(cues, CueKind::rubble_burst, builder, tip, int{breaks});
  return false;
}

}  // namespace stackrun::climb
