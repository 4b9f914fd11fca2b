// A level made ready to play: its objects sorted and indexed, with the rules of the match.
#pragma once

#include <memory>
#include <vector>

#include "common/platformer/box_grid.hpp"
#include "common/platformer/level.hpp"
#include "common/platformer/tuning.hpp"
#include "common/platformer/versions.hpp"

namespace stackrun::platformer {

/// What the mode and the room's rules fix for the whole match.
struct Config {
  bool time_trial = false;  ///< One runner makes timed runs to the finish, and may retry.
  bool combat = false;      ///< Runners knock each other out, and score for it.
  bool classic = false;
  int score_limit = 0;  ///< An arena is over when a team has this many; 0 for never.
  Version version = Version::newest;

  bool operator==(const Config&) const = default;
};

/// A platform or a walker. It goes to and fro along its stops, as a pure function of the clock.
struct Mover {
  struct Stop {
    Box box;
    int distance_px = 0;  ///< Along the way from the first stop.
  };
  std::vector<Stop> stops;
  int speed_px_per_s = 0;
  int head_start_px = 0;
  Box range;  ///< Holds it at all times.

  Box box_at(int clock_ticks) const;
  /// Whether it is on its way back to the first stop. For a walker, that is leftwards.
  bool returning_at(int clock_ticks) const;
};

struct PropStart {
  ObjectKind kind = ObjectKind::crate;
  Box box;
};

/// Something that a runner sets off by touching it.
struct Trigger {
  ObjectKind kind = ObjectKind::coin;
  int index = 0;  ///< Within the stage's list of that kind.
  Box box;        ///< A walker's whole range.
};

/// Each list keeps the order of the level's objects.
struct CompiledLevel {
  std::shared_ptr<const Level> level;
  Config config;
  Tuning tuning;
  std::vector<Box> spawns;  ///< Each the size of a runner.
  std::vector<Box> checkpoints;
  std::vector<Box> finishes;
  std::vector<Box> coins;
  std::vector<Mover> platforms;
  std::vector<Mover> walkers;
  std::vector<PropStart> props;
  std::vector<Trigger> triggers;
  BoxGrid trigger_grid;
  BoxGrid platform_grid;
};

/// The level must have no `level_problems`. Worlds that are made one after another share one stage.
std::shared_ptr<const CompiledLevel> compile_level(std::shared_ptr<const Level> level, const Config& config);

}  // namespace stackrun::platformer
