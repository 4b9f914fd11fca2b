// Judges Tetris players who attack each other until one team is left.
#pragma once

#include "common/modes/tetris_referee.hpp"

namespace stackrun::modes {

World make_battle_world(const Setup& setup, int seat, Tick start);

class BattleReferee : public TetrisReferee {
 public:
  BattleReferee(const Setup& /*setup*/, std::uint64_t seed) : TetrisReferee(seed) {}

  void observe(Table& table, int world, const Cue& cue) override;
  void judge(Table& table) override;

 protected:
  struct Attack {
    int sender = 0;
    int lines = 0;
    int received = 0;  ///< By the sender until then.
  };

  /// Sends an attack on its way: by default to a random rival.
  virtual void route(Table& table, const Attack& attack);
  void send_garbage(Table& table, const Attack& attack, int target);

  /// The seats of other teams that are in play.
  static std::vector<int> rivals_of(const Table& table, int seat);
  /// `no_seat` if there are none.
  int any_of(const std::vector<int>& seats);

 private:
  static void place_teams(Table& table, int settled);
};

}  // namespace stackrun::modes
