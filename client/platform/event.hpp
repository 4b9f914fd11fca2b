// What the player did to the window.
#pragma once

#include <string>
#include <string_view>

#include "client/platform/geometry.hpp"

namespace stackrun::platform {

enum class EventType {
  /// A key or a gamepad control. Each `key_down` is followed by exactly one `key_up`, at the latest when the
  /// window loses focus or the pad is pulled out.
  key_down,
  key_up,
  key_repeat,  ///< The system repeats a held keyboard key. For menus and text; games ignore it.
  text,
  mouse_move,
  mouse_down,
  mouse_up,
  wheel,
  /// A finger. Each `touch_down` is followed by exactly one `touch_up`, at the latest when the window loses
  /// focus.
  touch_down,
  touch_move,
  touch_up,
  focus_gained,
  focus_lost,
  resize,
  close,
};

enum class MouseButton { left, right, middle };

struct Event {
  EventType type = EventType::close;
  std::string_view key;  ///< One of the names in keys.hpp, which live as long as the program.
  int pad = 0;           ///< 0 is the keyboard. Gamepads count from 1, and keep their number when replugged.
  bool shift = false;
  bool control = false;  ///< Command on macOS.
  bool alt = false;
  std::string text;  ///< One printable character, in UTF-8.
  Vec2 position_px;  ///< Of the pointer or the finger.
  int finger = 0;    ///< From 1. It tells apart those that are down together.
  MouseButton button = MouseButton::left;
  float wheel = 0;  ///< In notches; positive is up.

  /// As menus and text count them, repeats included.
  bool is_press() const { return type == EventType::key_down || type == EventType::key_repeat; }
};

}  // namespace stackrun::platform
