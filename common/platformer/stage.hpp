// A level made ready to play: its objects sorted and indexed, with the rules of the match.
#pragma once

#include <memory>
#include <vector>

#include "common/platformer/box_grid.hpp"
#include "common/platformer/level.hpp"
#include "common/platformer/tuning.hpp"

namespace stackrun::platformer {

enum class Contest { race, arena, playground };

struct Rules {
  Contest contest = Contest::playground;
  bool classic = false;
  int score_limit = 0;  ///< An arena is over when a team has this many; 0 for never.

  bool operator==(const Rules&) const = default;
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
struct Stage {
  std::shared_ptr<const Level> level;
  Rules rules;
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
std::shared_ptr<const Stage> make_stage(std::shared_ptr<const Level> level, const Rules& rules);

}  // namespace stackrun::platformer
