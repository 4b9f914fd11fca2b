// What players send to a world: key presses and releases, and the pointer.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "common/core/geometry.hpp"

namespace stackrun {

/// The keys of every game. A world ignores those that it has no use for. Replays store these numbers, so a
/// new key goes at the end, with a row in `key_table` and the same number in proto/match.proto.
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
  grab,           ///< The mouse button that drags crates.
  release_all,    ///< Every key of this player goes up.
  pointer,        ///< The pointer has moved to `at`, in level pixels.
  aim,            ///< Royale targeting: `at.x` is the strategy and `at.y` the seat chosen by hand.
  held_at_start,  ///< The key numbered `at.x` has been down for the last `at.y` ticks of the countdown.
  last = held_at_start,
};
inline constexpr int key_count = static_cast<int>(Key::last) + 1;

enum class KeyKind : std::uint8_t {
  action,     ///< A button that acts once for each press.
  direction,  ///< A button that acts while it is down, so pressing it again is harmless.
  command,    ///< Neither down nor up, and with no arguments.
  point,      ///< Neither down nor up, and with two arguments in `Input::at`.
};

struct KeyTraits {
  Key key;
  std::string_view name;  ///< In scenarios.
  KeyKind kind = KeyKind::action;
  bool reported_at_start = false;  ///< Holding it through the countdown sends Key::held_at_start.
};

inline constexpr std::array<KeyTraits, key_count> key_table = {{
    {Key::left, "left", KeyKind::direction, true},
    {Key::right, "right", KeyKind::direction, true},
    {Key::up, "up", KeyKind::direction},
    {Key::down, "down", KeyKind::direction},
    {Key::soft_drop, "soft_drop", KeyKind::direction},
    {Key::jump, "jump"},
    {Key::dash, "dash"},
    {Key::hard_drop, "hard_drop"},
    {Key::cw, "cw", KeyKind::action, true},
    {Key::ccw, "ccw", KeyKind::action, true},
    {Key::half, "half", KeyKind::action, true},
    {Key::hold, "hold", KeyKind::action, true},
    {Key::retry, "retry"},
    {Key::undo, "undo"},
    {Key::grab, "grab"},
    {Key::release_all, "release_all", KeyKind::command},
    {Key::pointer, "pointer", KeyKind::point},
    {Key::aim, "aim", KeyKind::point},
    {Key::held_at_start, "held_at_start", KeyKind::point},
}};

/// A number that is no key counts as an action with no name.
constexpr KeyTraits traits_of(Key key) {
  return static_cast<int>(key) < key_count ? key_table[static_cast<int>(key)] : KeyTraits{key};
}

constexpr bool is_direction(Key key) { return traits_of(key).kind == KeyKind::direction; }
constexpr bool is_button(Key key) { return is_direction(key) || traits_of(key).kind == KeyKind::action; }
constexpr bool carries_point(Key key) { return traits_of(key).kind == KeyKind::point; }
constexpr std::string_view key_name(Key key) { return traits_of(key).name; }
std::optional<Key> key_named(std::string_view name);

/// A set of keys: bit n stands for the key numbered n.
using KeyMask = std::uint64_t;
inline constexpr int max_keys = 64;
static_assert(key_count <= max_keys);

constexpr KeyMask mask_of(Key key) {
  return static_cast<int>(key) < max_keys ? KeyMask{1} << static_cast<int>(key) : 0;
}

/// The server refuses a point further than this from the origin on either axis.
inline constexpr int max_pointer_distance = 1 << 20;

constexpr bool is_valid_point(Point at) {
  return Box{-max_pointer_distance, -max_pointer_distance, 2 * max_pointer_distance, 2 * max_pointer_distance}
      .contains(at);
}

struct Input {
  std::uint8_t player = 0;  ///< Within the world, so always 0 in a one-player world.
  Key key = Key::left;
  bool down = false;
  Point at;

  constexpr bool operator==(const Input&) const = default;

  /// Without the parts that its key does not use, which updates do not carry.
  constexpr Input canonical() const {
    return {player, key, down && is_button(key), carries_point(key) ? at : Point{}};
  }
};

}  // namespace stackrun
