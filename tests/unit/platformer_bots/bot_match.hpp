// A match in which every seat is a bot.
#pragma once

#include "common/bots/bot.hpp"
#include "tests/unit/platformer_modes/drawn_setup.hpp"

namespace stackrun::bots {

struct BotMatch {
  /// `skills` is by seat.
  BotMatch(const modes::Setup& setup, const std::vector<int>& skills, std::uint64_t seed = 1)
      : match(setup, seed) {
    for (int seat = 0; seat < std::ssize(skills); ++seat) {
      bots.push_back(make_platformer_bot(setup, seat, skills[seat], seed * 1000 + seat));
    }
  }

  void play(int ticks) {
    for (; ticks > 0 && !match.finished(); --ticks) {
      std::vector<modes::Match::SeatInput> inputs;
      for (int seat = 0; seat < std::ssize(bots); ++seat) {
        std::vector<Input> own;
        bots[seat]->act(match.world(match.setup().mode->world_of(seat)), own);
        for (const Input& input : own) {
          inputs.push_back({seat, input});
          if (!carries_point(input.key)) ++key_changes;
        }
      }
      match.play_tick(inputs);
    }
  }

  const platformer::World& world(int index = 0) const {
    return modes::platformer_world(match.table(), index);
  }
  std::optional<std::int64_t> score(int seat) const { return match.table().standings[seat].score; }

  modes::Match match;
  std::vector<std::unique_ptr<Bot>> bots;
  int key_changes = 0;
};

}  // namespace stackrun::bots
