// A well's tick, who is in it, and which wells are valid.
#include "common/climb/well.hpp"

namespace stackrun::climb {
namespace {

constexpr int roll_values = 10;

}  // namespace

bool Climber::valid() const {
  return player < max_players && is_place(platformer::feet(box())) && is_height(footing_row) &&
         tetris::is_count(items) && tetris::is_count(mishaps);
}

void RollQueue::take(std::int32_t digits) {
  for (int roll = 0; roll < rolls_per_event && digits >= 0 && queue.size() < queue.max_size(); ++roll) {
    queue.push_back(static_cast<std::uint8_t>(digits % roll_values));
    digits /= roll_values;
  }
}

std::optional<int> RollQueue::draw() {
  if (queue.empty()) return std::nullopt;
  const int roll = queue.front();
  queue.erase(queue.begin());
  tetris::count_up(drawn);
  return roll;
}

bool RollQueue::valid() const {
  return tetris::is_count(drawn) && std::ranges::all_of(queue, [](int roll) { return roll < roll_values; });
}

void Well::apply(const Input& input, Cues& cues) {
  if (input.player == builder) build(input, cues);
  for (Climber& climber : climbers) {
    if (climber.player == input.player) climber.controls.apply(input);
  }
}

void Well::leave(int player) {
  if (player == builder && !climbers.empty()) {
    builder = player = climbers.front().player;
    game.controls = {.handling = climbers.front().handling};
  }
  const auto gone = std::ranges::find(climbers, player, &Climber::player);
  if (gone != climbers.end()) climbers.erase(gone);
  if (climbers.empty()) status = WellStatus::deserted;
}

void Well::step(int goal_row, const platformer::Tuning& tuning, Cues& cues) {
  step_builder(cues);
  for (Climber& climber : climbers) step_climber(climber, tuning, cues);
  step_lift(cues);
  step_item(cues);
  announce_rubble(cues);
  for (auto rock = rubble.begin(); rock != rubble.end();) {
    rock = step_rubble(*rock, cues) ? rock + 1 : rubble.erase(rock);
  }
  step_lava(cues);
  for (const Climber& climber : climbers) {
    if (goal_row == 0 || climber.mishap || climber.box().y > -goal_row * cell_px) continue;
    status = WellStatus::summit;
    best_row = goal_row;
    emit(cues, CueKind::summit, climber.player, climber.box().centre());
  }
}

bool Well::valid() const {
  return !game.over() && !game.config.practice && builder < max_players && is_height(best_row) &&
         floor_row >= 0 && floor_row <= top_floor_row && charge <= max_charge &&
         lava.limited_to(Fixed::whole(platformer::max_distance_px)) == lava;
}

WellGrid Well::solids() const {
  WellGrid grid = stack();
  if (game.falling) grid.board.place(game.falling->piece);
  return grid;
}

const Climber* Well::climber_of(int player) const {
  const auto found = std::ranges::find(climbers, player, &Climber::player);
  return found == climbers.end() ? nullptr : &*found;
}

void Well::emit(Cues& cues, CueKind kind, int player, Point at, int detail) const {
  cues.push_back(make_cue(kind, player, game.tick, {at.x, at.y, detail}));
}

void Well::add_charge(int rows) {
  charge = static_cast<std::uint8_t>(std::clamp(charge + rows, 0, max_charge));
}

}  // namespace stackrun::climb
