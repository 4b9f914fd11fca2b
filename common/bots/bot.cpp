#include "common/bots/bot.hpp"

#include "common/bots/climb_bot.hpp"

namespace stackrun::bots {

std::unique_ptr<Bot> make_bot(const modes::Setup& setup, int seat, int skill, std::uint64_t seed,
                              RouteCache* routes) {
  switch (setup.mode->game) {
    case modes::Game::tetris: return make_tetris_bot(setup, seat, skill, seed);
    case modes::Game::platformer: return make_platformer_bot(setup, seat, skill, seed, routes);
    case modes::Game::climb: return make_climb_bot(seat, skill, BuildingStyle::mixed, seed);
  }
  return nullptr;
}

}  // namespace stackrun::bots
