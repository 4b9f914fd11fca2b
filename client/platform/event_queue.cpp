#include "client/platform/event_queue.hpp"

#include <algorithm>

#include "client/platform/keys.hpp"

namespace stackrun::platform {
namespace {

// The gap between these keeps a stick that rests near the threshold from chattering.
constexpr float axis_press = 0.5F;
constexpr float axis_release = 0.35F;

}  // namespace

void EventQueue::push(const Event& event) {
  const auto held = std::ranges::find_if(held_, [&](const Event& press) {
    return press.key == event.key && press.pad == event.pad && press.button == event.button &&
           press.finger == event.finger;
  });
  switch (event.type) {
    case EventType::key_down:
    case EventType::mouse_down:
    case EventType::touch_down:
      if (held == held_.end()) {
        held_.push_back(event);
        break;
      }
      if (event.type == EventType::key_down && event.pad == 0) {
        events_.emplace_back(event).type = EventType::key_repeat;
      }
      return;
    case EventType::key_up:
    case EventType::mouse_up:
    case EventType::touch_up:
      if (held == held_.end()) return;
      held_.erase(held);
      break;
    case EventType::focus_lost:
      release(std::nullopt);
      focused_ = false;
      break;
    case EventType::focus_gained: focused_ = true; break;
    default: break;
  }
  events_.push_back(event);
}

std::optional<Event> EventQueue::pop() {
  if (events_.empty()) return std::nullopt;
  Event event = std::move(events_.front());
  events_.pop_front();
  return event;
}

void EventQueue::release(std::optional<int> only_pad) {
  for (Event event : std::vector(held_)) {
    if (only_pad && event.pad != *only_pad) continue;
    if (event.type != EventType::key_down) {
      // The button or the finger comes up on nothing.
      event.position_px = {-1, -1};
    }
    event.type = event.type == EventType::key_down     ? EventType::key_up
                 : event.type == EventType::mouse_down ? EventType::mouse_up
                                                       : EventType::touch_up;
    push(event);
  }
}

void EventQueue::connect_pad(int device, const std::string& model) {
  disconnect_pad(device);
  auto pad = std::ranges::find_if(pads_, [&](const Pad& old) { return !old.device && old.model == model; });
  if (pad == pads_.end()) pad = std::ranges::find_if(pads_, [](const Pad& old) { return !old.device; });
  if (pad == pads_.end()) pad = pads_.emplace(pad);
  *pad = {device, model};
}

void EventQueue::disconnect_pad(int device) {
  const auto pad = std::ranges::find(pads_, std::optional(device), &Pad::device);
  if (pad == pads_.end()) return;
  release(static_cast<int>(pad - pads_.begin()) + 1);
  pad->device.reset();
}

void EventQueue::pad_key(int device, std::string_view key, bool down) {
  const auto pad = std::ranges::find(pads_, std::optional(device), &Pad::device);
  if (pad == pads_.end() || !focused_) return;
  push({down ? EventType::key_down : EventType::key_up, key, static_cast<int>(pad - pads_.begin()) + 1});
}

void EventQueue::pad_button(int device, int button, bool down) {
  if (button < std::ssize(pad_buttons)) pad_key(device, pad_buttons[button], down);
}

void EventQueue::pad_axis(int device, int axis, float position) {
  if (2 * axis >= std::ssize(pad_axis_ends)) return;
  const std::string_view toward = pad_axis_ends[2 * axis + (position > 0 ? 1 : 0)];
  const std::string_view away = pad_axis_ends[2 * axis + (position > 0 ? 0 : 1)];
  pad_key(device, away, false);
  if (std::abs(position) > axis_press) pad_key(device, toward, true);
  if (std::abs(position) < axis_release) pad_key(device, toward, false);
}

}  // namespace stackrun::platform
