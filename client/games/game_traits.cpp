#include "client/games/game_traits.hpp"

#include <stdexcept>

namespace stackrun::games {

const GameTraits& traits_of(const modes::Mode& mode) {
  switch (mode.game) {
    case modes::Game::tetris: return tetris_traits;
    case modes::Game::platformer: return platformer_traits;
    case modes::Game::climb: return climb_traits;
  }
  throw std::invalid_argument("A mode is of no known game.");
}

}  // namespace stackrun::games
