// What a mode and a room's rules fix about a platformer world for the whole match.
#pragma once

#include "common/core/tick.hpp"
#include "common/platformer/versions.hpp"

namespace stackrun::platformer {

enum class SpawnRule {
  checkpoint,            ///< The last checkpoint that the player touched, or else their own spawn.
  furthest_from_rivals,  ///< The spawn that is furthest from any rival. Checkpoints do nothing.
};

/// Which crates the pointer can drag.
enum class GrabRange {
  none,
  near_runner,  ///< Within `grab_reach_px`, and not while the runner stands on it.
  anywhere,
};

/// The defaults are the playground's.
struct Config {
  // The mode's traits.
  bool time_trial = false;  ///< The world has one runner, who makes timed runs to the finish and may retry.
  bool combat = false;      ///< Stomps and thrown props knock out rivals, for a point each.
  SpawnRule spawn_rule = SpawnRule::checkpoint;
  int respawn_ticks = 24;             ///< From a death. At most 255.
  int protection_ticks = 0;           ///< From rivals and walkers, after a spawn. At most 255.
  bool respawn_resets_level = false;  ///< Restores crumbling tiles, props and stomped walkers.
  GrabRange grab_range = GrabRange::anywhere;
  int coin_respawn_ticks = 20 * ticks_per_second;  ///< All coins return this often; 0 for never.

  // From the room's rules and the match's setup.
  bool classic = false;
  int score_limit = 0;  ///< The world is over when a team has this many points; 0 for never.
  Version version = Version::newest;

  bool operator==(const Config&) const = default;
};

}  // namespace stackrun::platformer
