// The versions of Tetris's rules, and how they differ. A row that has been released never changes.
#pragma once

#include <array>

namespace stackrun::tetris {

enum class Version { v1 = 1, v2, newest = v2 };

struct Behaviour {
  bool clear_prevents_lock_out = false;  ///< A piece that clears a line may lock above the visible rows.
  bool das_cut_skips_first_piece = false;
  /// Finesse excuses the placements that no straight drop reaches, and not all that were soft dropped.
  bool finesse_by_placement = false;
  bool reads_keys_held_at_start = false;  ///< Key::held_at_start has an effect.
  /// Handling's `guard_soft_drop`, `initial_hold` and `initial_rotation` have an effect.
  bool has_spawn_handling = false;
  bool queue_completes_its_bag = false;  ///< The pieces after a chosen queue first fill its last bag.
};

inline constexpr std::array behaviours = {
    Behaviour{},
    Behaviour{.clear_prevents_lock_out = true,
              .das_cut_skips_first_piece = true,
              .finesse_by_placement = true,
              .reads_keys_held_at_start = true,
              .has_spawn_handling = true,
              .queue_completes_its_bag = true},
};
static_assert(behaviours.size() == static_cast<std::size_t>(Version::newest));

constexpr const Behaviour& behaviour_of(Version version) { return behaviours[static_cast<int>(version) - 1]; }

}  // namespace stackrun::tetris
