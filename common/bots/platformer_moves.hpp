// The moves of which platformer bots make their plans: sets of keys, each held for a few ticks.
#pragma once

#include <cstdint>
#include <vector>

#include "common/platformer/world.hpp"

namespace stackrun::bots {

/// Platforms and walkers this close to a runner matter to its next moves.
inline constexpr int nearby_mover_px = 48;
/// Any longer move is a wait for a platform.
inline constexpr int short_wait_ticks = 16;

struct Move {
  platformer::KeySet keys = 0;
  bool repress_jump = false;  ///< The jump key is released and pressed again if it is held.
  std::int16_t ticks = 1;
};

/// Appends the inputs that take a player from holding `held` to making `move`.
void begin_move(const Move& move, platformer::KeySet held, int player, std::vector<Input>& inputs);

/// Replaces `moves` with those worth trying. A dash lasts as long as it takes, and the rest `ticks` each.
void list_moves(const platformer::World& world, int player, int ticks, std::vector<Move>& moves);

/// Plays a sequence of moves, one tick a call.
class MovePlayer {
 public:
  explicit MovePlayer(std::vector<Move> moves = {}) : moves_(std::move(moves)) {}

  bool done() const { return next_ == moves_.size() && ticks_left_ == 0; }
  /// Once it is done, it lets go of every key.
  void play(platformer::KeySet held, int player, std::vector<Input>& inputs);

 private:
  std::vector<Move> moves_;
  std::size_t next_ = 0;
  int ticks_left_ = 0;
};

}  // namespace stackrun::bots
