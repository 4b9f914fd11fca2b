#include "common/climb/world.hpp"

#include <utility>

#include "common/core/flatten.hpp"

namespace stackrun::climb {
namespace {

bool climbs(const Well& well) { return well.status == WellStatus::climbing; }

}  // namespace

Well make_well(const tetris::World& game, std::span<const Member> members) {
  constexpr std::array<int, max_runners> starting_columns = {1, 8, 0};
  Well well = {.game = game, .builder = static_cast<std::uint8_t>(members.front().player)};
  well.game.controls.handling = members.front().handling;
  for (const Member& member : members.subspan(1)) {
    const Box place = well.stack().standing_in({starting_columns[well.climbers.size()], 0});
    well.climbers.push_back({.player = static_cast<std::uint8_t>(member.player),
                             .handling = member.handling,
                             .runner = {.body = {.box = place}, .stance = platformer::Stance::ground}});
  }
  if (well.climbers.empty()) well.status = WellStatus::deserted;
  return well;
}

void World::apply(const Event& event, Cues& cues) {
  if (over()) return;
  const auto is = [&](auto kind) { return event.kind == static_cast<int>(kind); };
  if (is(platformer::EventKind::leave)) {
    for (Well& well : wells) well.leave(event.args[0]);
  }
  if (event.args[1] < 0 || event.args[1] >= std::ssize(wells)) return;
  Well& well = wells[event.args[1]];
  if (is(tetris::EventKind::pieces)) well.take_pieces(event, cues);
  if (is(EventKind::item_rolls)) well.item_rolls.take(event.args[0]);
  if (is(EventKind::rubble_rolls)) well.rubble_rolls.take(event.args[0]);
}

void World::apply(const Input& input, Cues& cues) {
  if (over()) return;
  for (Well& well : wells) {
    if (climbs(well)) well.apply(input, cues);
  }
}

void World::step(Cues& cues) {
  if (!over()) {
    for (Well& well : wells) {
      if (climbs(well)) well.step(goal_row, behaviour().runner_tuning(), cues);
    }
    // Only once every well has moved, so that their order gives none an edge.
    for (int sender = 0; sender < std::ssize(wells); ++sender) send_attack(sender, cues);
  }
  ++tick;
  for (Well& well : wells) well.game.tick = tick;
}

/// The rivals share the lava, and the highest of them gets the rubble.
void World::send_attack(int sender, Cues& cues) {
  const Attack attack = std::exchange(wells[sender].outgoing, {});
  if (attack.lines == 0) return;
  boost::container::static_vector<Well*, max_teams> rivals;
  for (std::size_t further = 1; further < wells.size(); ++further) {
    Well& rival = wells[(sender + further) % wells.size()];
    if (climbs(rival)) rivals.push_back(&rival);
  }
  const auto leader = std::ranges::max_element(rivals, {}, &Well::best_row);
  for (Well* rival : rivals) {
    const int lava_px = attack.lines * lava_per_line_px / static_cast<int>(rivals.size());
    rival->receive_attack(lava_px, rival == *leader ? attack.rubble : 0, cues);
  }
}

bool World::over() const {
  const auto decides = [](const Well& well) {
    return well.status == WellStatus::summit || well.status == WellStatus::drowned;
  };
  return std::ranges::any_of(wells, decides) ||
         std::ranges::count_if(wells, climbs) < (wells.size() > 1 ? 2 : 1);
}

std::uint64_t World::player_hash(int player) const {
  const std::optional<int> index = well_of(player);
  if (!index) return 0;
  const Well& well = wells[*index];
  const Climber* climber = well.climber_of(player);
  return climber != nullptr ? hash_state(climber->runner) : hash_state(well.game);
}

std::vector<Point> World::positions() const {
  std::vector<Point> corners(player_count);
  for (const Well& well : wells) {
    for (const Climber& climber : well.climbers) {
      if (climber.player < player_count) corners[climber.player] = {climber.box().x, climber.box().y};
    }
  }
  return corners;
}

std::optional<int> World::well_of(int player) const {
  for (int index = 0; index < std::ssize(wells); ++index) {
    if (wells[index].builder == player || wells[index].climber_of(player) != nullptr) return index;
  }
  return std::nullopt;
}

}  // namespace stackrun::climb
