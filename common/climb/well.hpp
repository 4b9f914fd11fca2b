// One team's well: a game of Tetris on a lift, the runners on its stack, and the lava below.
#pragma once

#include "common/climb/events.hpp"
#include "common/climb/well_grid.hpp"
#include "common/platformer/events.hpp"
#include "common/tetris/world.hpp"

namespace stackrun::climb {

/// Whether a height or a place is one that a round can reach.
constexpr bool is_height(int rows) { return rows >= 0 && rows <= top_floor_row + tetris::board_height; }
constexpr bool is_place(Point px) {
  return px.x >= 0 && px.x < well_width_px && px.y <= 0 && px.y > -platformer::max_distance_px;
}

enum class Mishap : std::uint8_t { crushed, rubble, lava, walled_in, left_behind, gave_up, last = gave_up };

/// A cell that a runner has asked the builder to fill.
struct Mark {
  Point at;  ///< Its middle, in pixels.
  std::uint8_t ticks_left = 0;
  STACKRUN_FIELDS(at, ticks_left)

  bool valid() const { return is_place(at); }
};

/// A player in the role of a runner.
struct Climber {
  std::uint8_t player = 0;
  tetris::Handling handling;  ///< For taking over from a builder who leaves.
  platformer::Runner runner;  ///< After a mishap it stays where it was.
  platformer::Controls controls;
  std::optional<Mishap> mishap;  ///< Set while it is out of play.
  std::uint8_t life_ticks = 0;   ///< After a mishap: until it respawns. Otherwise: until rubble can hurt it.
  std::uint8_t trapped_ticks = 0;
  std::int32_t footing_row = 0;  ///< The height at which it last stood on the stack.
  Mark mark;
  std::int32_t items = 0;
  std::int32_t mishaps = 0;
  STACKRUN_FIELDS(player, handling, runner, controls, mishap, life_ticks, trapped_ticks, footing_row, mark,
                  items, mishaps)

  const Box& box() const { return runner.body.box; }
  bool valid() const;
};

enum class ItemKind : std::uint8_t {
  gem,    ///< Charges the lift.
  frost,  ///< Drives the lava down.
  beam,   ///< Makes the next piece an I.
  last = beam,
};

struct Item {
  ItemKind kind = ItemKind::gem;
  Point at;  ///< Its middle, in pixels.
  STACKRUN_FIELDS(kind, at)

  Box box() const { return Box{at.x, at.y, 0, 0}.grown(item_px / 2); }
  bool valid() const { return is_place(at); }
};

/// A rock that hangs over a column while it is announced, and then falls.
struct Rubble {
  Point at;  ///< Its middle, in pixels.
  std::uint8_t warning_ticks = 0;
  STACKRUN_FIELDS(at, warning_ticks)

  Box box() const { return Box{at.x, at.y, 0, 0}.grown(rubble_px / 2); }
  bool valid() const { return is_place(at); }
};

/// Random digits that the referee has rolled in advance.
struct RollQueue {
  boost::container::static_vector<std::uint8_t, 2 * rolls_per_event> queue;
  std::int32_t drawn = 0;
  STACKRUN_FIELDS(queue, drawn)

  void take(std::int32_t digits);
  std::optional<int> draw();
  bool valid() const;
};

/// What one tick's clears do to the rivals.
struct Attack {
  std::uint8_t lines = 0;
  std::uint8_t rubble = 0;
  STACKRUN_FIELDS(lines, rubble)
};

/// From the worst result to the best.
enum class WellStatus : std::uint8_t { deserted, drowned, climbing, summit, last = summit };

struct Well {
  tetris::World game;  ///< Its tick is the well's. After a top-out it collapses and goes on.
  std::uint8_t builder = 0;
  std::uint8_t drop_ticks = 0;  ///< Left of a hard drop that has a runner in its way.
  boost::container::static_vector<Climber, max_runners> climbers;
  WellStatus status = WellStatus::climbing;
  std::int32_t best_row = 0;  ///< The greatest height at which a runner has stood.

  std::int32_t floor_row = 0;
  std::uint8_t charge = starting_charge;
  std::uint8_t lift_ticks = 0;  ///< Until the lift may rise again.

  Fixed lava = Fixed::whole(-lava_lag_px);  ///< Pixels above the ground.
  std::int16_t surge_px = 0;                ///< What attacks have yet to add to it, or frost to take away.
  std::uint8_t submerged_ticks = 0;

  std::optional<Item> item;
  std::uint16_t item_ticks = item_gap_ticks;  ///< Until the item goes, or the next one comes.
  RollQueue item_rolls;
  boost::container::static_vector<Rubble, 4> rubble;
  std::uint8_t rubble_due = 0;
  std::uint8_t rubble_ticks = 0;  ///< Until the next rock may be announced.
  RollQueue rubble_rolls;
  Attack outgoing;
  STACKRUN_FIELDS(game, builder, drop_ticks, climbers, status, best_row, floor_row, charge, lift_ticks, lava,
                  surge_px, submerged_ticks, item, item_ticks, item_rolls, rubble, rubble_due, rubble_ticks,
                  rubble_rolls, outgoing)

  void take_pieces(const Event& pieces, Cues& cues);
  /// Ignores a player of another team.
  void apply(const Input& input, Cues& cues);
  /// A runner takes over from a builder. A team that is left with one player is out.
  void leave(int player);
  /// `goal_row` is 0 if there is no goal.
  void step(int goal_row, const platformer::Tuning& tuning, Cues& cues);
  void receive_attack(int lava_px, int rocks, Cues& cues);
  bool valid() const;

  /// The locked cells alone.
  WellGrid stack() const { return {game.stack.board, floor_row}; }
  /// Those and the falling piece.
  WellGrid solids() const;
  /// The y of the lava's surface.
  int lava_y() const { return -lava.rounded(); }
  const Climber* climber_of(int player) const;
  /// Whether a hard drop would come down on a runner.
  bool runner_in_path() const;
  /// Whether a runner is high enough for the lift to follow.
  bool lift_called() const;

 private:
  void emit(Cues& cues, CueKind kind, int player, Point at, int detail = 0) const;
  void add_charge(int rows);

  // well_builder.cpp
  template <class Move>
  void update_game(Cues& cues, Move move);
  void build(const Input& input, Cues& cues);
  void step_builder(Cues& cues);
  void step_drop(Cues& cues);
  void move_runners_with_piece(const WellGrid& locked, tetris::Piece from, tetris::Piece to, Cues& cues);
  void apply_clear(const tetris::Clear& clear);
  void collapse(Cues& cues);

  // well_runners.cpp
  void step_climber(Climber& climber, const platformer::Tuning& tuning, Cues& cues);
  void respawn(Climber& climber, Cues& cues);
  void kill(Climber& climber, Mishap cause, Cues& cues);
  void push_out_runners(const WellGrid& grid, int reach_px, Mishap otherwise, Cues& cues);
  void step_lift(Cues& cues);
  void step_item(Cues& cues);
  void take_item(Climber& climber, Cues& cues);

  // well_hazards.cpp
  void add_surge(int px);
  void step_lava(Cues& cues);
  void announce_rubble(Cues& cues);
  bool step_rubble(Rubble& rock, Cues& cues);
};

}  // namespace stackrun::climb
