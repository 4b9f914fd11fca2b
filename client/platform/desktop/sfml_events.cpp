#include "client/platform/desktop/sfml_events.hpp"

#include <SFML/Window.hpp>

#include "client/platform/desktop/system.hpp"
#include "client/platform/keys.hpp"
#include "client/platform/utf8.hpp"

namespace stackrun::platform {
namespace {

static_assert(keyboard_keys[static_cast<int>(sf::Keyboard::Key::Space)] == "Space");
static_assert(keyboard_keys[static_cast<int>(sf::Keyboard::Key::Pause)] == "Pause");
static_assert(pad_axis_ends[2 * static_cast<int>(sf::Joystick::Axis::PovY)] == "DpadUp");

void connect(EventQueue& queue, unsigned device) {
  const auto identity = sf::Joystick::getIdentification(device);
  queue.connect_pad(static_cast<int>(device),
                    std::to_string(identity.vendorId) + ":" + std::to_string(identity.productId));
}

// These take SFML's event structs, whose types differ between its versions while their members do not.

void push_key(EventQueue& queue, EventType type, const auto& key) {
  const auto code = static_cast<std::size_t>(key.code);
  if (code >= keyboard_keys.size()) return;
  const bool control = this_system == System::macos ? key.system : key.control;
  queue.push(
      {.type = type, .key = keyboard_keys[code], .shift = key.shift, .control = control, .alt = key.alt});
}

void push_text(EventQueue& queue, const auto& typed) {
  if (typed.unicode >= ' ' && typed.unicode != 0x7F) {
    queue.push({.type = EventType::text, .text = to_utf8(typed.unicode)});
  }
}

void push_axis(EventQueue& queue, const auto& move) {
  // Only Linux reports the directional pad's up as negative, like a stick's.
  const bool flipped = move.axis == sf::Joystick::Axis::PovY && this_system != System::other_unix;
  queue.pad_axis(move.joystickId, static_cast<int>(move.axis), move.position / (flipped ? -100 : 100));
}

void push_click(EventQueue& queue, EventType type, sf::Mouse::Button button, Vec2 position_px) {
  if (button > sf::Mouse::Button::Middle) return;
  queue.push({.type = type, .position_px = position_px, .button = static_cast<MouseButton>(button)});
}

void push_wheel(EventQueue& queue, const auto& scroll, Vec2 position_px) {
  if (static_cast<int>(scroll.wheel) != 0) return;
  queue.push({.type = EventType::wheel, .position_px = position_px, .wheel = scroll.delta});
}

#if SFML_VERSION_MAJOR >= 3

void translate(const sf::Event& event, EventQueue& queue) {
  using Native = sf::Event;
  const auto where = [](const auto* pointer) { return Vec2{pointer->position.x, pointer->position.y}; };
  if (event.is<Native::Closed>()) queue.push({EventType::close});
  if (event.is<Native::Resized>()) queue.push({EventType::resize});
  if (event.is<Native::FocusLost>()) queue.push({EventType::focus_lost});
  if (event.is<Native::FocusGained>()) queue.push({EventType::focus_gained});
  if (const auto* typed = event.getIf<Native::TextEntered>()) push_text(queue, *typed);
  if (const auto* key = event.getIf<Native::KeyPressed>()) push_key(queue, EventType::key_down, *key);
  if (const auto* key = event.getIf<Native::KeyReleased>()) push_key(queue, EventType::key_up, *key);
  if (const auto* move = event.getIf<Native::MouseMoved>()) {
    queue.push({.type = EventType::mouse_move, .position_px = where(move)});
  }
  if (const auto* click = event.getIf<Native::MouseButtonPressed>()) {
    push_click(queue, EventType::mouse_down, click->button, where(click));
  }
  if (const auto* click = event.getIf<Native::MouseButtonReleased>()) {
    push_click(queue, EventType::mouse_up, click->button, where(click));
  }
  if (const auto* scroll = event.getIf<Native::MouseWheelScrolled>())
    push_wheel(queue, *scroll, where(scroll));
  if (const auto* pad = event.getIf<Native::JoystickButtonPressed>()) {
    queue.pad_button(pad->joystickId, pad->button, true);
  }
  if (const auto* pad = event.getIf<Native::JoystickButtonReleased>()) {
    queue.pad_button(pad->joystickId, pad->button, false);
  }
  if (const auto* move = event.getIf<Native::JoystickMoved>()) push_axis(queue, *move);
  if (const auto* pad = event.getIf<Native::JoystickConnected>()) connect(queue, pad->joystickId);
  if (const auto* pad = event.getIf<Native::JoystickDisconnected>()) queue.disconnect_pad(pad->joystickId);
}

std::optional<sf::Event> poll(sf::Window& window) { return window.pollEvent(); }

#else

void translate(const sf::Event& event, EventQueue& queue) {
  using Native = sf::Event;
  switch (event.type) {
    case Native::Closed: return queue.push({EventType::close});
    case Native::Resized: return queue.push({EventType::resize});
    case Native::LostFocus: return queue.push({EventType::focus_lost});
    case Native::GainedFocus: return queue.push({EventType::focus_gained});
    case Native::TextEntered: return push_text(queue, event.text);
    case Native::KeyPressed: return push_key(queue, EventType::key_down, event.key);
    case Native::KeyReleased: return push_key(queue, EventType::key_up, event.key);
    case Native::MouseMoved:
      return queue.push(
          {.type = EventType::mouse_move, .position_px = {event.mouseMove.x, event.mouseMove.y}});
    case Native::MouseButtonPressed:
    case Native::MouseButtonReleased:
      return push_click(
          queue, event.type == Native::MouseButtonPressed ? EventType::mouse_down : EventType::mouse_up,
          event.mouseButton.button, {event.mouseButton.x, event.mouseButton.y});
    case Native::MouseWheelScrolled:
      return push_wheel(queue, event.mouseWheelScroll, {event.mouseWheelScroll.x, event.mouseWheelScroll.y});
    case Native::JoystickButtonPressed:
    case Native::JoystickButtonReleased:
      return queue.pad_button(event.joystickButton.joystickId, event.joystickButton.button,
                              event.type == Native::JoystickButtonPressed);
    case Native::JoystickMoved: return push_axis(queue, event.joystickMove);
    case Native::JoystickConnected: return connect(queue, event.joystickConnect.joystickId);
    case Native::JoystickDisconnected: return queue.disconnect_pad(event.joystickConnect.joystickId);
    default: return;
  }
}

std::optional<sf::Event> poll(sf::Window& window) {
  sf::Event event{};
  return window.pollEvent(event) ? std::optional(event) : std::nullopt;
}

#endif

}  // namespace

void connect_present_pads(EventQueue& queue) {
  for (unsigned device = 0; device < sf::Joystick::Count; ++device) {
    if (sf::Joystick::isConnected(device)) connect(queue, device);
  }
}

void read_events(sf::Window& window, EventQueue& queue) {
  while (const auto event = poll(window)) translate(*event, queue);
}

}  // namespace stackrun::platform
