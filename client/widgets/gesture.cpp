#include "client/widgets/gesture.hpp"

#include <utility>

#include "client/views/animation.hpp"

namespace stackrun::widgets {
namespace {

/// A tapping finger wobbles less than this.
constexpr float tap_slop = 10;
constexpr float least_coasting_speed = 60;

}  // namespace

bool Gesture::follow(const platform::Event& event, Vec2 at) {
  if (event.type == platform::EventType::touch_down) {
    // A finger that stops a moving list chooses nothing in it.
    const bool stops = finger_ == 0 && std::abs(speed_) > 4 * least_coasting_speed;
    *this = {};
    finger_ = event.finger;
    kind_ = stops ? Kind::scroll : Kind::tap;
    start_ = at;
    last_y_ = at.y;
    return true;
  }
  if (event.finger != finger_) return false;
  const Vec2 moved = at - start_;
  if (kind_ == Kind::tap && length(moved) > tap_slop)
    kind_ = !list_.empty() && std::abs(moved.y) > std::abs(moved.x) ? Kind::scroll : Kind::drag;
  // A touch that is cancelled ends far away.
  if (kind_ == Kind::scroll && event.type == platform::EventType::touch_move)
    pending_ += std::exchange(last_y_, at.y) - at.y;
  if (event.type == platform::EventType::touch_up) finger_ = 0;
  return true;
}

float Gesture::take_scroll(std::string_view list, float elapsed_s) {
  if (list != list_) return 0;
  const float dragged = std::exchange(pending_, 0);
  since_frame_ += dragged;
  if (elapsed_s <= 0) return dragged;
  if (finger_ != 0) {
    speed_ =
        views::mix(speed_, std::exchange(since_frame_, 0) / elapsed_s, views::smoothing_share(30, elapsed_s));
    return dragged;
  }
  speed_ *= 1 - views::smoothing_share(4, elapsed_s);
  if (std::abs(speed_) < least_coasting_speed) speed_ = 0;
  return dragged + speed_ * elapsed_s;
}

}  // namespace stackrun::widgets
