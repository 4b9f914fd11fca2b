#include "client/screens/match/touch_controls.hpp"

#include <fmt/format.h>

#include "client/screens/match/touch_button_art.hpp"

namespace stackrun::screens {
namespace {

/// A thumb that lands this near a button presses it.
constexpr float thumb_reach = 16;

Vec2 nearest_inside(const Rect& area, Vec2 point) {
  const Rect inside = area.grown(-0.5F);
  return {std::clamp(point.x, inside.x, inside.right()), std::clamp(point.y, inside.y, inside.bottom())};
}

struct NearestButton {
  const TouchButton* button = nullptr;
  Vec2 point;  ///< The nearest that it covers.
  float distance = std::numeric_limits<float>::max();
};

/// Within one group, if that is given.
NearestButton nearest_button(std::span<const TouchButton> buttons, Vec2 at, std::optional<SlideGroup> group) {
  NearestButton nearest;
  for (const TouchButton& button : buttons) {
    for (const Rect& area : {button.area, button.diagonals}) {
      if (area.width <= 0 || (group && button.group != *group)) continue;
      const Vec2 point = nearest_inside(area, at);
      if (length(point - at) < nearest.distance) nearest = {&button, point, length(point - at)};
    }
  }
  return nearest;
}

}  // namespace

void TouchControls::show(std::vector<TouchButton> buttons) {
  if (buttons == buttons_ && pixels_per_unit_ == context_.pixels_per_unit) return;
  for (const auto& [number, finger] : std::exchange(fingers_, {})) {
    for (const Action action : finger.held) key_tracker_.release(number, action);
  }
  const bool rescaled = std::exchange(pixels_per_unit_, context_.pixels_per_unit) != context_.pixels_per_unit;
  for (const TouchButton& button : buttons) {
    if (!rescaled && std::ranges::count(buttons_, button) > 0) continue;
    const Vec2 at = button.area.centre() * pixels_per_unit_;
    context_.services.log(
        fmt::format("touch {:.0f},{:.0f} {}", at.x, at.y, settings::info_of(button.action).name));
  }
  buttons_ = std::move(buttons);
}

bool TouchControls::handle(const Event& event) {
  const Vec2 at = event.position_px / context_.pixels_per_unit;
  if (event.type == EventType::focus_lost) fingers_.clear();
  if (event.type == EventType::touch_down) return touch(event, at);
  const auto found = fingers_.find(event.finger);
  if (found == fingers_.end()) return false;
  if (event.type == EventType::touch_up) {
    fingers_.erase(found);
  } else if (found->second.group != SlideGroup::none) {
    slide(event, found->second, at);
  }
  return true;
}

bool TouchControls::touch(const Event& event, Vec2 at) {
  const NearestButton nearest = nearest_button(buttons_, at, std::nullopt);
  // A near miss must not throw a game away.
  if (nearest.button == nullptr ||
      nearest.distance > (nearest.button->action == Action::restart ? 1 : thumb_reach))
    return false;
  const TouchButton button = *nearest.button;
  Finger& finger = fingers_[event.finger] = {button.group};
  if (button.group != SlideGroup::none) {
    slide(event, finger, at);
  } else {
    finger.held = {button.action};
    on_press_(event, button.action);
  }
  return true;
}

/// A thumb that drifts off its group keeps the nearest button.
void TouchControls::slide(const Event& event, Finger& finger, Vec2 at) {
  const Vec2 point = nearest_button(buttons_, at, finger.group).point;
  for (const TouchButton& button : buttons_) {
    if (finger.group == SlideGroup::directions && !button.covers(point) &&
        std::erase(finger.held, button.action) > 0)
      key_tracker_.release(event.finger, button.action);
  }
  for (const TouchButton& button : buttons_) {
    if (button.group != finger.group || !button.covers(point) ||
        std::ranges::count(finger.held, button.action) > 0)
      continue;
    finger.held.push_back(button.action);
    on_press_(event, button.action);
  }
}

void TouchControls::draw(Canvas& canvas) const {
  for (const TouchButton& button : buttons_) {
    const bool pressed = std::ranges::any_of(fingers_, [&](const auto& finger) {
      return std::ranges::count(finger.second.held, button.action) > 0;
    });
    draw_touch_button(canvas, button.area, button.action, pressed);
  }
}

}  // namespace stackrun::screens
