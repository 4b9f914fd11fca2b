// The platformer's kinds of event and of cue, with their arguments.
#pragma once

#include <cstdint>

#include "common/core/event.hpp"

namespace stackrun::platformer {

enum class EventKind : std::uint8_t {
  join = first_platformer_kind,  ///< Player, team.
  leave,                         ///< Player.
  set_end,                       ///< The tick at which the world is over.
};

/// The first two arguments of every cue are its place in level pixels: a runner's feet, or the middle of
/// anything else. The comments give the other two.
enum class CueKind : std::uint8_t {
  jump = first_platformer_kind,
  wall_jump,  ///< The way that it leaves, -1 or 1.
  land,       ///< Speed in px/s.
  dash,       ///< The direction, x and y, each -1, 0 or 1.
  spring,     ///< The spring's column and row.
  stomp,      ///< The player landed on, or `nobody` for a walker.
  death,      ///< At the runner's middle. The player who scored or `nobody`, and the DeathCause.
  respawn,
  coin,         ///< The coin's index.
  checkpoint,   ///< Its index, and the split in ticks.
  finish,       ///< The time in ticks, and 1 if it is this player's best.
  crumble,      ///< 0 when the tile starts to shake, and 1 when it falls. The cue's player means nothing.
  prop_impact,  ///< The prop's index, and its speed in px/s. The cue's player means nothing.
  grab,         ///< The prop's index.
  toss,         ///< A prop was thrown, dropped or kicked: its index, and its speed in px/s.
};

enum class DeathCause : std::uint8_t { spikes, fall, crush, walker, stomp, prop };

/// In place of a player's number.
inline constexpr int nobody = -1;

}  // namespace stackrun::platformer
