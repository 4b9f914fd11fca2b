// Plays bots through a match, with no clock and no network.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "common/bots/bot.hpp"
#include "common/modes/match.hpp"

namespace stackrun::bots {

using SeatInputs = std::vector<modes::Match::SeatInput>;

/// Appends what the bots press in the match's next tick. They are by seat, and null where no bot sits.
void ask_bots(std::span<const std::unique_ptr<Bot>> players, const modes::Match& match, SeatInputs& inputs);

struct BotMatch {
  /// The seats get bots of these skills in turn, and from the first again. With no skills they get none.
  BotMatch(const modes::Setup& setup, const std::vector<int>& skills, std::uint64_t seed = 1);

  /// Stops early if the match ends.
  void play(int ticks);

  template <modes::GameWorld T>
  const T& world(int index = 0) const {
    return match.world(index).as<T>();
  }

  modes::Match match;
  std::vector<std::unique_ptr<Bot>> players;  ///< By seat.
  SeatInputs inputs;                          ///< Of the last tick.
};

}  // namespace stackrun::bots
