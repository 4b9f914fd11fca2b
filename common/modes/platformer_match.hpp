// What the platformer's modes share: making a world from a setup, and seating players in a shared one.
#pragma once

#include "common/modes/referee.hpp"
#include "common/platformer/world.hpp"

namespace stackrun::modes {

/// For bots and tests that make such a world with no match around it.
extern const platformer::Config race_config;
extern const platformer::Config arena_config;

/// A world under the mode's `config`, with the room's rules added. A time limit counts from tick zero.
World make_platformer_world(const Setup& setup, platformer::Config config, Tick start);

inline const platformer::World& platformer_world(const MatchState& state, int index) {
  return state.worlds[index].as<platformer::World>();
}

/// Lets runners in and out of the one world, and never ends the match.
class SharedWorldReferee : public Referee {
 public:
  void join(MatchState& state, int seat) override;
  void leave(MatchState& state, int seat) override;
  void observe(MatchState& /*state*/, int /*world*/, const Cue& /*cue*/) override {}
  void judge(MatchState& /*state*/) override {}
};

}  // namespace stackrun::modes
