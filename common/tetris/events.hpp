// The events that a Tetris world takes from its referee, and the cues that it emits.
#pragma once

#include <span>

#include "common/core/event.hpp"
#include "common/tetris/piece.hpp"

namespace stackrun::tetris {

enum class EventKind : std::uint8_t {
  pieces = first_tetris_kind,  ///< Up to seven shapes as octal digits, each plus one, the first lowest.
  garbage,                     ///< Lines, hole, sender's seat; in a duel, 1 + the lines that it had received.
  dig_row,                     ///< The hole of one more row to dig.
  target,                      ///< Royale: the seat that this world's attacks go to.
  knockout,                    ///< Royale: badge points now, knockouts now, the victim's seat.
};

enum class CueKind : std::uint8_t {
  shift = first_tetris_kind,  ///< Columns, negative to the left.
  rotate,                     ///< The Spin that it made.
  hold,
  hard_drop,        ///< Leftmost column, rightmost column, rows fallen, the top row of the landed piece.
  lock,             ///< The piece: see `locked_piece`.
  clear,            ///< Lines, or a spin without any: see Clear::unpack.
  attack,           ///< Lines sent, pending lines cancelled, lines received so far in a duel.
  garbage_arrived,  ///< Lines, sender's seat.
  garbage_rose,     ///< Lines.
  level_up,         ///< The new level.
  lost,
  finished,
  restored,  ///< Practice: an undo, or a top-out emptied the board.
  aimed,     ///< Royale: the player changed their aim.
  knockout,  ///< Royale: the seat that this player knocked out.
};

/// How a royale player's target is chosen: `at.x` of a Key::aim input.
enum class TargetStrategy : std::uint8_t { random, knockouts, badges, attackers, by_hand, last = by_hand };

/// Deals at most seven pieces.
constexpr Event pieces_event(std::span<const Shape> shapes) {
  std::int32_t digits = 0;
  for (std::size_t index = 0; index < shapes.size(); ++index) {
    digits |= (static_cast<int>(shapes[index]) + 1) << (3 * index);
  }
  return make_event(EventKind::pieces, {digits});
}

constexpr Piece locked_piece(const Cue& lock) {
  return Piece::at(static_cast<Shape>(lock.args[0]), static_cast<Facing>(lock.args[1]),
                   {lock.args[2], lock.args[3]});
}

}  // namespace stackrun::tetris
