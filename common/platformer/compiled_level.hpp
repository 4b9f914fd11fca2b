// A level made ready to play: its objects sorted and indexed, with the rules of the match.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "common/platformer/box_grid.hpp"
#include "common/platformer/config.hpp"
#include "common/platformer/level.hpp"

namespace stackrun::platformer {

/// A platform or a walker. It goes to and fro along its stops, as a pure function of the clock.
struct Mover {
  struct Stop {
    Box box;
    int distance_px = 0;  ///< Along the way from the first stop.
  };
  std::vector<Stop> stops;
  int speed_px_per_s = 0;
  int start_offset_px = 0;
  Box range;  ///< Encloses its whole path.

  Box box_at(int clock_ticks) const;
  /// The exact speed with which it arrived at `box_at(clock_ticks)`, which moves in whole pixels.
  FixedVector speed_at(int clock_ticks) const;
  /// Whether it is on its way back to the first stop. For a walker, that is leftwards.
  bool returning_at(int clock_ticks) const;
};

/// Where a runner returns to a spawn after a death.
struct RespawnPlace {
  Box box;
  std::optional<int> platform;  ///< `box` is on this platform at the start, and moves with it.
};

struct PropStart {
  ObjectKind kind = ObjectKind::crate;
  Box box;
};

/// Something that acts when a runner touches it.
struct Trigger {
  ObjectKind kind = ObjectKind::coin;
  int index = 0;  ///< Within the compiled level's list of that kind.
  Box box;        ///< A walker's whole range.
};

/// Each list keeps the order of the level's objects.
struct CompiledLevel {
  std::shared_ptr<const Level> level;
  Config config;
  Tuning tuning;
  std::vector<Box> spawns;                   ///< Each the size of a runner.
  std::vector<RespawnPlace> respawn_places;  ///< Parallel to `spawns`.
  std::vector<Box> checkpoints;
  /// Parallel to `checkpoints`: where a runner respawns, or nothing if it would not be safe there.
  std::vector<std::optional<Box>> checkpoint_places;
  bool has_unsafe_checkpoint = false;
  std::vector<Box> finishes;
  std::vector<Box> coins;
  std::vector<Mover> platforms;
  std::vector<Mover> walkers;
  std::vector<PropStart> props;
  std::vector<Trigger> triggers;
  BoxGrid trigger_grid;
  BoxGrid platform_grid;
};

/// The level must have no `level_problems`. Worlds that are made one after another share one result.
std::shared_ptr<const CompiledLevel> compile_level(std::shared_ptr<const Level> level, const Config& config);

}  // namespace stackrun::platformer
