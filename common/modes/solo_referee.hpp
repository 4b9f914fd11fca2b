// The referee for Tetris players who play side by side on the same pieces, for points or against the clock.
#pragma once

#include "common/modes/tetris_referee.hpp"

namespace stackrun::modes {

inline constexpr int max_solo_players = 16;

class SoloReferee : public TetrisReferee {
 public:
  using TetrisReferee::TetrisReferee;

  void judge(MatchState& state) override;
};

/// Over 12 pieces a second for a whole run. The fastest people keep up less than 8.
bool exceeds_human_pace(const World& world);

}  // namespace stackrun::modes
