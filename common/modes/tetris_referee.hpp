// What all Tetris modes share: making a world from the room's rules, and dealing its pieces.
#pragma once

#include "common/modes/bag_randomizer.hpp"
#include "common/modes/referee.hpp"

namespace stackrun::modes {

/// A seat's world under the mode's `config`, with the room's attack, kick and garbage rules added.
World make_tetris_world(const Setup& setup, int seat, Tick start, tetris::Config config);

inline tetris::Version tetris_version(const Setup& setup) {
  return static_cast<tetris::Version>(setup.rules_version());
}

inline const tetris::World& tetris_world(const MatchState& state, int seat) {
  return state.worlds[seat].as<tetris::World>();
}

/// Whether the seat's world can still change.
inline bool in_play(const MatchState& state, int seat) {
  return state.present[seat] && !state.worlds[seat].over();
}

/// Every world in play has played all ticks before this one, so whatever ended earlier is final.
int ticks_played_by_all(const MatchState& state);

/// Draws a column other than `hole`.
int another_hole(Random& random, int hole);

/// For Mode::make_referee.
template <class T>
OwnedReferee make_tetris_referee(const Setup& setup, std::uint64_t seed) {
  return std::make_unique<T>(setup, seed);
}

class TetrisReferee : public Referee {
 public:
  TetrisReferee(const Setup& setup, std::uint64_t seed);

  void join(MatchState& state, int seat) override;
  void leave(MatchState& /*state*/, int /*seat*/) override {}
  void observe(MatchState& state, int world, const Cue& cue) override;

 protected:
  /// For everything but pieces, whose order must not depend on how the match goes.
  Random& random() { return random_; }

 private:
  void deal(MatchState& state, int seat);

  Random random_;
  BagRandomizer randomizer_;
};

}  // namespace stackrun::modes
