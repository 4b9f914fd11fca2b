// The events and cues that only Climb has.
//
// A world also takes tetris::EventKind::pieces, with the well as a second argument, and
// platformer::EventKind::leave. It gives the Tetris cues for builders and the platformer's for runners, with
// pixels counted in that player's well.
#pragma once

#include "common/core/event.hpp"

namespace stackrun::climb {

/// How many rolls, which are random digits, one event deals.
inline constexpr int rolls_per_event = 8;

enum class EventKind : std::uint8_t {
  item_rolls = first_climb_kind,  ///< Rolls as decimal digits, the first lowest, and the well.
  rubble_rolls,                   ///< The same.
};

/// The first two arguments are a place in the pixels of the player's well. The comments give the others. A
/// cue about a whole well names its builder.
enum class CueKind : std::uint8_t {
  drop_warning = first_climb_kind,
  collapse,  ///< At the top of what is left.
  lift,
  item_appeared,
  item_taken,  ///< The ItemKind.
  mark,
  lava_surge,  ///< At its surface. The pixels that it will rise.
  rubble_warning,
  rubble_burst,  ///< 1 if it broke a cell.
  drowning,      ///< Each second while the lava covers the stack.
  drowned,
  summit,
};

}  // namespace stackrun::climb
