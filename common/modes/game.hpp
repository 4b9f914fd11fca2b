// The games that modes are played in.
#pragma once

#include <string_view>
#include <vector>

namespace stackrun::modes {

/// Code that differs by game switches on this with no default, so that the compiler lists what a new game
/// lacks. Anything else asks a trait of the mode.
enum class Game { tetris, platformer, climb, last = climb };

struct GameInfo {
  std::string_view name;  ///< In the protocol.
  std::string_view title;
  int newest_rules_version = 1;  ///< Every version from 1 up to this one can be played.
};

GameInfo info_of(Game game);
std::vector<Game> all_games();

}  // namespace stackrun::modes
