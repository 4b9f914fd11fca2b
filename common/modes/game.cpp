#include "common/modes/game.hpp"

#include "common/climb/versions.hpp"
#include "common/platformer/versions.hpp"
#include "common/tetris/versions.hpp"

namespace stackrun::modes {

GameInfo info_of(Game game) {
  switch (game) {
    case Game::tetris: return {"tetris", "Tetris", static_cast<int>(tetris::Version::newest)};
    case Game::platformer: return {"platformer", "Platformer", static_cast<int>(platformer::Version::newest)};
    case Game::climb: return {"climb", "Climb", static_cast<int>(climb::Version::newest)};
  }
  return {};
}

std::vector<Game> all_games() {
  std::vector<Game> games;
  for (int game = 0; game <= static_cast<int>(Game::last); ++game) games.push_back(static_cast<Game>(game));
  return games;
}

}  // namespace stackrun::modes
