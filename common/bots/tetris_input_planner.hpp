// The base of every Tetris bot: it asks `choose` where each piece goes, and presses the keys for that.
#pragma once

#include "common/bots/bot.hpp"
#include "common/bots/tetris_routes.hpp"
#include "common/tetris/world.hpp"

namespace stackrun::bots {

struct InputTiming {
  int piece_ticks = 30;  ///< Between hard drops, on average.
  int press_ticks = 4;   ///< Between presses, at least 2. A key is down for half of it.
};

/// A place to lock the falling piece or, after a hold, the other one.
struct Choice {
  bool hold = false;
  tetris::Placement placement;
};

/// It checks its route before every press, so it recovers from gravity, garbage and rollbacks.
class TetrisInputPlanner : public Bot {
 public:
  /// Tucks on the way down also take a soft drop of at most one row a tick.
  TetrisInputPlanner(InputTiming timing, TuckPolicy tucks) : timing_(timing), tucks_(tucks) {}

  void act(const modes::World& held, std::vector<Input>& inputs) final;

 protected:
  /// As `act`, for a game that is part of a larger world.
  void press_keys(const tetris::World& world, std::vector<Input>& inputs);
  /// Whether the piece is where it should be, so that only the hard drop is left.
  bool hard_drop_is_next() const { return plan_ && plan_->route && plan_->route->empty(); }
  /// Gives one of `choices`, or none to be asked again in the next tick.
  virtual std::optional<Choice> choose(const tetris::World& world) = 0;
  /// Every placement that it can reach, with the falling piece or after a hold.
  std::vector<Choice> choices(const tetris::World& world) const;

 private:
  struct Plan {
    Choice choice;
    tetris::Board board;
    int pieces = 0;
    std::optional<Route> route;
  };

  std::optional<Input> next_input(const tetris::World& world);
  std::optional<Key> key_to_release(const tetris::World& world) const;
  std::optional<Key> key_to_press(const tetris::World& world);
  bool plan_holds(const tetris::World& world) const;
  MoveModel move_model(const tetris::World& world) const;

  InputTiming timing_;
  TuckPolicy tucks_;
  std::optional<Plan> plan_;
  std::optional<Tick> last_press_;
  Tick drop_due_;
  int soft_drop_row_ = 0;
};

}  // namespace stackrun::bots
