// A Tetris match in which bots play every seat.
#pragma once

#include "common/bots/bot.hpp"
#include "common/modes/match.hpp"
#include "tests/unit/tetris_modes/table.hpp"

namespace stackrun::modes {

struct BotMatch {
  Match match;
  std::vector<std::unique_ptr<bots::Bot>> players;
  std::vector<Match::SeatInput> inputs;  ///< Of the last tick.

  BotMatch(const Setup& setup, const std::vector<int>& skills, std::uint64_t seed = 1) : match(setup, seed) {
    for (int seat = 0; seat < std::ssize(setup.seats); ++seat) {
      players.push_back(bots::make_tetris_bot(setup, seat, skills[seat % skills.size()], seed));
    }
  }

  const tetris::World& world(int seat = 0) const { return tetris_world(match.table(), seat); }

  void play_tick() {
    inputs.clear();
    for (int seat = 0; seat < std::ssize(players); ++seat) {
      std::vector<Input> own;
      players[seat]->act(match.world(seat), own);
      for (const Input& input : own) inputs.push_back({seat, input});
    }
    match.play_tick(inputs);
  }

  /// Stops early if the match ends.
  void play_seconds(int seconds) {
    for (int tick = 0; tick < seconds * ticks_per_second && !match.finished(); ++tick) play_tick();
  }
};

}  // namespace stackrun::modes
