// What players send to a world: key presses and releases, and the pointer.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "common/core/geometry.hpp"

namespace stackrun {

/// The keys of both games. A world ignores those that it has no use for.
enum class Key : std::uint8_t {
  left,
  right,
  up,
  down,
  soft_drop,
  jump,
  dash,
  hard_drop,
  cw,
  ccw,
  half,
  hold,
  retry,
  undo,
  grab,         ///< The mouse button that drags crates.
  release_all,  ///< Every key of this player goes up.
  pointer,      ///< The pointer is now at `at`, in level pixels.
  aim,          ///< Royale targeting: `at.x` is the strategy and `at.y` the seat chosen by hand.
  last = aim,
};

/// The server refuses a pointer further than this from the origin on either axis.
inline constexpr int max_pointer_distance = 1 << 20;

constexpr bool is_valid_point(Point at) {
  return Box{-max_pointer_distance, -max_pointer_distance, 2 * max_pointer_distance, 2 * max_pointer_distance}
      .contains(at);
}

constexpr bool carries_point(Key key) { return key >= Key::pointer; }

struct Input {
  std::uint8_t player = 0;  ///< Within the world, so always 0 in a one-player world.
  Key key = Key::left;
  bool down = false;
  Point at;

  constexpr bool operator==(const Input&) const = default;

  /// Without the parts that its key does not use, which updates do not carry.
  constexpr Input canonical() const {
    return {player, key, down && key < Key::release_all, carries_point(key) ? at : Point{}};
  }
};

/// Whether pressing the key again only restates that it is held, where another key would act twice.
constexpr bool is_direction(Key key) { return key <= Key::soft_drop; }

std::string_view key_name(Key key);
std::optional<Key> key_named(std::string_view name);

}  // namespace stackrun
