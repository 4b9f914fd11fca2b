// What a view draws: one frame of a match, whether it is played, watched or replayed.
#pragma once

#include <span>
#include <vector>

#include "common/modes/referee.hpp"

namespace stackrun::session {

/// How far from its true place a thing is drawn while a correction fades, in level pixels.
struct Offset {
  float x = 0;
  float y = 0;
};

struct ShownWorld {
  const modes::World* before = nullptr;
  /// At most one tick later. In a world that this client plays, it includes the keys of this very frame, so
  /// anything that is not interpolated is drawn from it.
  const modes::World* after = nullptr;
  float blend = 0;                  ///< From 0 at `before` to 1 at `after`.
  std::span<const Offset> offsets;  ///< Parallel to `World::positions`; missing entries are zero.
};

struct WorldCue {
  int world = 0;
  Cue cue;
};

/// Valid until its source is next updated. Seats and worlds may be added while a match runs.
struct Scene {
  const modes::Setup* setup = nullptr;
  std::vector<ShownWorld> worlds;
  std::span<const modes::Standing> standings;  ///< By seat.
  std::vector<bool> present;                   ///< By seat; false once its player has left.
  std::vector<int> own_seats;                  ///< Played in this window; none for a spectator.
  double clock_ticks = 0;                      ///< Negative during the countdown.
  std::vector<WorldCue> cues;                  ///< New since the last scene. None repeats after a rollback.
};

}  // namespace stackrun::session
