#include "common/bots/platformer_bot.hpp"

#include <limits>

namespace stackrun::bots {

int nearest_rival(const platformer::World& world, int player) {
  const platformer::Player& self = world.players[player];
  int nearest = platformer::nobody;
  int nearest_px = std::numeric_limits<int>::max();
  for (int index = 0; index < std::ssize(world.players); ++index) {
    const platformer::Player& other = world.players[index];
    const Point gap = other.runner.body.box.centre() - self.runner.body.box.centre();
    const int px = std::abs(gap.x) + std::abs(gap.y);
    if (!other.alive() || other.team == self.team || px >= nearest_px) continue;
    nearest = index;
    nearest_px = px;
  }
  return nearest;
}

std::unique_ptr<Bot> make_platformer_bot(const modes::Setup& setup, int seat, int skill, std::uint64_t seed,
                                         RouteCache* routes) {
  const int player = setup.mode->player_of(seat);
  if (skill <= stand_in_skill) return make_platformer_stand_in(player, seed);
  skill = std::min(skill, max_skill);
  return setup.mode->clock == modes::Clock::player ? make_racer(skill, seed, routes)
                                                   : make_fighter(player, skill, seed);
}

}  // namespace stackrun::bots
