// The referee for Tetris players who attack each other until one team is left.
#pragma once

#include "common/modes/tetris_referee.hpp"

namespace stackrun::modes {

World make_battle_world(const Setup& setup, int seat, Tick start);

class BattleReferee : public TetrisReferee {
 public:
  using TetrisReferee::TetrisReferee;

  void observe(MatchState& state, int world, const Cue& cue) override;
  void judge(MatchState& state) override;

 protected:
  struct Attack {
    int sender = 0;
    int lines = 0;
    int received = 0;  ///< By the sender until then.
  };

  /// Chooses who gets an attack, and sends it: by default to a random rival.
  virtual void route(MatchState& state, const Attack& attack);
  void send_garbage(MatchState& state, const Attack& attack, int target);

  /// The seats of other teams that are in play.
  static std::vector<int> rivals_of(const MatchState& state, int seat);
  /// `no_seat` if there are none.
  int any_of(const std::vector<int>& seats);

 private:
  static void place_teams(MatchState& state, int settled);
};

}  // namespace stackrun::modes
