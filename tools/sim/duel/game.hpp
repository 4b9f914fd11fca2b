// Plays one game between two Tetris bots, or one bot alone, with no lag and no gravity.
#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "common/bots/bot.hpp"
#include "common/tetris/world.hpp"

namespace stackrun::sim {

struct NamedBot {
  std::string name;
  std::unique_ptr<bots::Bot> bot;
};

struct GameOptions {
  std::uint64_t seed = 0;
  int pieces = 1000;  ///< The game stops when a bot has placed this many.
  modes::Rules rules;
  bool record = false;
};

struct BotResult {
  bool won = false;  ///< Alone, a bot wins by placing all the pieces. Two that do so draw.
  tetris::Stats stats;
  std::chrono::duration<double, std::milli> thinking{};
  std::string forfeit;  ///< Why it forfeited, if it did.
};

struct GameResult {
  std::vector<BotResult> bots;
  std::string replay;
};

GameResult play_game(const std::vector<NamedBot>& named_bots, const GameOptions& options);

}  // namespace stackrun::sim
