// One player's game of Tetris. It holds nothing random: pieces and garbage come as events.
#pragma once

#include <vector>

#include "common/tetris/controls.hpp"
#include "common/tetris/events.hpp"
#include "common/tetris/falling_piece.hpp"
#include "common/tetris/garbage.hpp"
#include "common/tetris/scoring.hpp"
#include "common/tetris/stack.hpp"

namespace stackrun::tetris {

inline constexpr int preview_count = 5;
inline constexpr int max_undo_pieces = 30;
inline constexpr int max_dig_rows = 100;
/// From here on, rows rise ever faster in a battle and cannot be cancelled, so that every battle ends.
inline constexpr int overtime_start_ticks = 180 * ticks_per_second;
inline constexpr int no_seat = -1;

/// How the game speeds up.
enum class SpeedCurve : std::uint8_t { steady, by_lines, battle, last = battle };
/// What `Config::goal_amount` counts.
enum class Goal : std::uint8_t { none, lines, ticks, dug_lines, last = dug_lines };
enum class Status : std::uint8_t { playing, lost, finished, last = finished };

/// What the mode and the room's rules fix for the whole game.
struct Config {
  AttackRules attack = AttackRules::guideline;
  RotationRules rotation;
  std::uint16_t garbage_delay_ticks = 20;
  std::uint8_t garbage_cap = 8;
  std::uint8_t start_level = 1;
  SpeedCurve speed_curve = SpeedCurve::steady;
  std::optional<Gravity> fixed_gravity;  ///< In place of what the pace gives.
  Goal goal = Goal::none;
  std::int32_t goal_amount = 0;
  bool practice = false;  ///< Undo works, and topping out empties the board.
  STACKRUN_FIELDS(attack, rotation, garbage_delay_ticks, garbage_cap, start_level, speed_curve, fixed_gravity,
                  goal, goal_amount, practice)

  bool valid() const;
};

struct Stats {
  std::int32_t ticks = 0;  ///< Played so far. It stops when the game ends, so it is also the final time.
  std::int32_t score = 0;
  std::int32_t lines = 0;
  std::int32_t dug_lines = 0;  ///< Cleared lines that held garbage.
  std::int32_t pieces = 0;
  std::int32_t keys = 0;
  std::int32_t attack = 0;          ///< Before cancelling, and without royale bonuses.
  std::int32_t finesse_faults = 0;  ///< Pieces that took more presses than they needed.
  STACKRUN_FIELDS(ticks, score, lines, dug_lines, pieces, keys, attack, finesse_faults)

  bool valid() const;
};

/// Whom a player attacks and is attacked by, and their knockouts. A seat here may be one that the match
/// lacks.
struct Targeting {
  TargetStrategy strategy = TargetStrategy::random;
  std::int8_t chosen_seat = no_seat;  ///< For Strategy::by_hand.
  std::int8_t target = no_seat;
  std::int8_t last_attacker = no_seat;
  std::uint8_t badge_points = 0;
  std::uint8_t knockouts = 0;
  STACKRUN_FIELDS(strategy, chosen_seat, target, last_attacker, badge_points, knockouts)
};

/// Practice: the game as it was before a piece spawned.
struct UndoState {
  Stack stack;
  std::optional<Shape> hold;
  Chain chain;
  Stats stats;
  boost::container::static_vector<Shape, 2> drawn;  ///< From the queue since then.
  STACKRUN_FIELDS(stack, hold, chain, stats, drawn)
};

/// Whether locking the piece here loses the game.
constexpr bool locks_out(Piece piece, const Clear& clear, const Behaviour& behaviour) {
  return piece.low().y >= visible_rows && (clear.lines == 0 || !behaviour.clear_prevents_lock_out);
}

struct World {
  Tick tick;
  Config config;
  Status status = Status::playing;
  Stack stack;
  std::optional<FallingPiece> falling;  ///< None while it waits for pieces, and once it is over.
  std::optional<Shape> hold;
  bool hold_used = false;
  boost::container::static_vector<Shape, 64> queue;  ///< Show only `previews()`.
  std::int32_t drawn = 0;                            ///< How many pieces have left the queue.
  Controls controls;
  std::uint8_t hard_drop_guard_ticks = 0;  ///< Hard drop is ignored until this is zero.
  std::uint8_t piece_presses = 0;          ///< Shifts and rotations of this piece, for finesse.
  bool piece_soft_dropped = false;
  Chain chain;
  GarbageQueue garbage;
  boost::container::static_vector<std::uint8_t, max_dig_rows> dig_holes;  ///< Rows yet to rise.
  std::int32_t overtime_rows = 0;                                         ///< Risen so far.
  Stats stats;
  Targeting targeting;
  std::vector<UndoState> undo_history;  ///< Empty outside practice.
  Version version = Version::newest;
  STACKRUN_FIELDS(tick, config, status, stack, falling, hold, hold_used, queue, drawn, controls,
                  hard_drop_guard_ticks, piece_presses, piece_soft_dropped, chain, garbage, dig_holes,
                  overtime_rows, stats, targeting, undo_history, context(version))

  void apply(const Event& event, Cues& cues);
  void apply(const Input& input, Cues& cues);
  void step(Cues& cues);

  bool over() const { return status != Status::playing; }
  std::uint64_t player_hash(int player) const;
  static std::vector<Point> positions() { return {}; }
  bool valid() const;
  std::tuple<Version> versions() const { return version; }
  const Behaviour& behaviour() const { return behaviour_of(version); }

  bool can_hold() const { return !hold_used && (hold || !queue.empty()); }
  std::span<const Shape> previews() const;
  /// Where a hard drop would put the falling piece.
  std::optional<Piece> ghost() const;
  int level() const;
  Gravity gravity() const;
  /// The lines or ticks left to the goal; 0 if there is none.
  int remaining() const;
  /// How high the stack would stand if all pending garbage rose.
  int threatened_height() const { return stack.board.height() + garbage.pending_lines(); }
  bool in_danger() const { return !over() && threatened_height() > visible_rows - 4; }
  bool in_overtime() const {
    return config.speed_curve == SpeedCurve::battle && stats.ticks >= overtime_start_ticks;
  }

 private:
  void cue(Cues& cues, CueKind kind, Arguments args = {}) const;
  void end(Status result, Cues& cues);
  /// Whether one of the switches that act on a new piece is on, and exists in this version.
  bool uses(bool Handling::*option) const {
    return behaviour().has_spawn_handling && controls.handling.*option;
  }

  // world_events.cpp
  void take_pieces(std::int32_t digits, Cues& cues);
  void take_garbage(const Arguments& args, Cues& cues);
  void take_dig_row(int hole);

  // world_moves.cpp
  void aim(Point at, Cues& cues);
  void take_held_key(int number, int held_ticks, Cues& cues);
  void press(Key key, Cues& cues);
  void shift(int columns, Cues& cues);
  void rotate(Rotation way, Cues& cues);
  void hard_drop(Cues& cues);
  void descend(bool soft_drop);

  // world_spawn.cpp
  void next_piece(Cues& cues);
  void swap_hold(Cues& cues);
  Shape draw();
  Shape exchange_with_hold(Shape shape, Cues& cues);
  bool rotates_initially(Shape shape) const;
  Piece initially_rotated(Shape shape) const;
  void spawn(Shape shape, Cues& cues);
  void guard_new_piece();

  // world_lock.cpp
  void lock(Cues& cues);
  bool is_finesse_fault() const;
  void score_clear(const Clear& clear, Cues& cues);
  bool raise_garbage(bool cleared, Cues& cues);
  bool raise_dig_rows();
  void top_out(Cues& cues);
  void undo(Cues& cues);
};

}  // namespace stackrun::tetris
