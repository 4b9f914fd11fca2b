#include "client/platform/web/events.hpp"

#include "client/platform/browser_keys.hpp"
#include "client/platform/utf8.hpp"
#include "client/platform/web/javascript.hpp"

STACKRUN_FROM_JAVASCRIPT(void, placeTextInput, (float x, float y, float width, float height))

namespace stackrun::platform {
namespace {

/// `step` is 0 for down, 1 for a move and 2 for up.
EventType pointer_event(int step, bool touch) {
  using enum EventType;
  return (touch ? std::array{touch_down, touch_move, touch_up} : std::array{mouse_down, mouse_move, mouse_up})
      .at(step);
}

}  // namespace

EventQueue& browser_events() {
  static EventQueue events;
  return events;
}

void place_text_input(const std::optional<Rect>& area_px) {
  const Rect area = area_px.value_or(Rect{});
  placeTextInput(area.x, area.y, area.width, area.height);
}

STACKRUN_FOR_JAVASCRIPT void pushKey(std::size_t code_size, bool down, bool shift, bool control, bool alt) {
  const std::optional<std::string_view> key = key_of_browser_code(take_offered(code_size));
  const EventType type = down ? EventType::key_down : EventType::key_up;
  if (key) browser_events().push({.type = type, .key = *key, .shift = shift, .control = control, .alt = alt});
}

STACKRUN_FOR_JAVASCRIPT void pushCharacter(char32_t character) {
  if (character >= ' ' && character != 0x7F)
    browser_events().push({.type = EventType::text, .text = to_utf8(character)});
}

STACKRUN_FOR_JAVASCRIPT void pushMouse(int step, float x, float y, int button) {
  constexpr std::array buttons{MouseButton::left, MouseButton::middle, MouseButton::right};
  if (button >= std::ssize(buttons)) return;
  browser_events().push(
      {.type = pointer_event(step, false), .position_px = {x, y}, .button = buttons[button]});
}

STACKRUN_FOR_JAVASCRIPT void pushTouch(int step, float x, float y, int finger) {
  browser_events().push({.type = pointer_event(step, true), .position_px = {x, y}, .finger = finger});
}

STACKRUN_FOR_JAVASCRIPT void pushWheel(float x, float y, float notches) {
  browser_events().push({.type = EventType::wheel, .position_px = {x, y}, .wheel = notches});
}

STACKRUN_FOR_JAVASCRIPT void pushFocus(bool gained) {
  browser_events().push({gained ? EventType::focus_gained : EventType::focus_lost});
}

STACKRUN_FOR_JAVASCRIPT void pushResize() { browser_events().push({EventType::resize}); }

STACKRUN_FOR_JAVASCRIPT void connectPad(int device, std::size_t model_size) {
  browser_events().connect_pad(device, take_offered(model_size));
}

STACKRUN_FOR_JAVASCRIPT void disconnectPad(int device) { browser_events().disconnect_pad(device); }

STACKRUN_FOR_JAVASCRIPT void pushPadButton(int device, int button, bool down) {
  if (const auto key = key_of_standard_button(button)) browser_events().pad_key(device, *key, down);
}

STACKRUN_FOR_JAVASCRIPT void pushPadAxis(int device, int axis, float position) {
  if (const auto own_axis = axis_of_standard_axis(axis))
    browser_events().pad_axis(device, *own_axis, position);
}

}  // namespace stackrun::platform
