// One player's keys, as a runner reads them.
#pragma once

#include <cstdint>

#include "common/core/input.hpp"

namespace stackrun::platformer {

/// A set of the platformer's keys. Bits that stand for no key have no effect.
using KeySet = std::uint32_t;

/// Empty for another game's key. The bits are part of keyframes and hashes, so a key keeps its bit.
constexpr KeySet key_bit(Key key) {
  switch (key) {
    case Key::left: return 1;
    case Key::right: return 2;
    case Key::up: return 4;
    case Key::down: return 8;
    case Key::jump: return 16;
    case Key::dash: return 32;
    case Key::retry: return 64;
    case Key::grab: return 128;
    default: return 0;
  }
}

struct Controls {
  KeySet held = 0;
  KeySet pressed = 0;  ///< Went down in this tick, even if up again. Cleared after each step.
  bool left_is_newer = false;
  STACKRUN_FIELDS(held, pressed, left_is_newer)

  /// Gives true if a key that was up went down.
  constexpr bool apply(const Input& input) {
    if (input.key == Key::release_all) held = 0;
    const KeySet bit = key_bit(input.key);
    if (!input.down) held &= ~bit;
    if (!input.down || (held & bit) == bit) return false;
    held |= bit;
    pressed |= bit;
    if (input.key == Key::left || input.key == Key::right) left_is_newer = input.key == Key::left;
    return true;
  }

  constexpr bool holds(Key key) const { return (held & key_bit(key)) != 0; }
  constexpr bool just_pressed(Key key) const { return (pressed & key_bit(key)) != 0; }
  /// Held, or tapped within this tick.
  constexpr bool uses(Key key) const { return holds(key) || just_pressed(key); }

  constexpr bool uses_movement_key() const {
    constexpr KeySet movement_keys = key_bit(Key::left) | key_bit(Key::right) | key_bit(Key::up) |
                                     key_bit(Key::down) | key_bit(Key::jump) | key_bit(Key::dash);
    return ((held | pressed) & movement_keys) != 0;
  }

  /// -1, 0 or 1. With both arrows down the newer wins, so rolling from one to the other never stalls.
  constexpr int sideways() const {
    if (uses(Key::left) && (left_is_newer || !uses(Key::right))) return -1;
    return uses(Key::right) ? 1 : 0;
  }
  constexpr int vertical() const { return (uses(Key::down) ? 1 : 0) - (uses(Key::up) ? 1 : 0); }
};

}  // namespace stackrun::platformer
