#include "common/bots/bot.hpp"

#include "common/bots/climb_bot.hpp"

namespace stackrun::bots {

std::unique_ptr<Bot> make_bot(const modes::Setup& setup, int seat, int skill, std::uint64_t seed) {
  if (setup.mode->game == modes::Game::climb) return make_climb_bot(seat, skill, BuildingStyle::mixed, seed);
  const auto make = setup.mode->game == modes::Game::tetris ? make_tetris_bot : make_platformer_bot;
  return make(setup, seat, skill, seed);
}

}  // namespace stackrun::bots
