// The Tetris bots that a command line can name: the built-in one, or any that speaks the Tetris Bot Protocol.
#pragma once

#include <chrono>
#include <memory>
#include <stdexcept>
#include <string>

#include "common/bots/tetris_input_planner.hpp"

namespace stackrun::sim {

/// Thrown by an outside bot's `act`. The text completes a sentence about the bot, such as "exited".
struct Forfeit : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Bots with a time budget all play at this pace, so that only their choices differ.
inline constexpr bots::InputTiming duel_timing = {.piece_ticks = 30, .press_ticks = 2};

struct DuelBotOptions {
  std::chrono::milliseconds think{50};            ///< For each move.
  std::chrono::milliseconds reply_timeout{5000};  ///< How long an outside bot may take to answer.
  /// In a live room `act` never waits for an outside bot. Otherwise the game stands still while that bot
  /// thinks, and the bot is paused while it is not its turn.
  bool live = false;
};

/// `name` is "builtin", "builtin:LEVEL" or a shell command. Throws std::invalid_argument for a wrong level.
std::unique_ptr<bots::Bot> make_duel_bot(const std::string& name, const DuelBotOptions& options,
                                         std::uint64_t seed);

/// Starts the command at once, so make it before the match begins.
std::unique_ptr<bots::Bot> make_tbp_bot(const std::string& command, const DuelBotOptions& options);

}  // namespace stackrun::sim
