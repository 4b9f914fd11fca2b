#include "client/views/platformer/camera.hpp"

#include <utility>

#include "client/views/animation.hpp"

namespace stackrun::views {
namespace {

/// How far ahead it looks, in time at the target's speed.
constexpr float lead_s = 0.5F;
/// The target may rise and fall this far without moving the view, so that a jump does not bob it.
constexpr float dead_zone_px = 14;
/// The share of the view by which the target may be off its centre.
constexpr float max_offset_share = 0.36F;

float kept_inside(float centre, float view, float level) {
  return level <= view ? level / 2 : std::clamp(centre, view / 2, level - view / 2);
}

}  // namespace

Rect Camera::follow(Vec2 target, Vec2 view_size, Vec2 level_size, float elapsed_s) {
  const Vec2 moved = target - std::exchange(last_target_, target);
  // A respawn or a change of runner cuts, where a long pan would hide the first moves.
  if (!centre_ || length(moved) > max_offset_share * view_size.x) {
    centre_ = target;
    lead_ = {};
  } else if (elapsed_s > 0) {
    const Vec2 ahead = moved * (lead_s / elapsed_s);
    lead_ = mix(lead_, {std::clamp(ahead.x, -60.0F, 60.0F), std::clamp(ahead.y, -20.0F, 70.0F)},
                smoothing_share(2.5F, elapsed_s));
  }
  Vec2& centre = *centre_;
  const Vec2 goal = target + lead_;
  centre.x = mix(centre.x, goal.x, smoothing_share(5, elapsed_s));
  centre.y = mix(centre.y, std::clamp(centre.y, goal.y - dead_zone_px, goal.y + dead_zone_px),
                 smoothing_share(5, elapsed_s));
  const Vec2 reach = view_size * max_offset_share;
  centre = {
      kept_inside(std::clamp(centre.x, target.x - reach.x, target.x + reach.x), view_size.x, level_size.x),
      kept_inside(std::clamp(centre.y, target.y - reach.y, target.y + reach.y), view_size.y, level_size.y)};
  return Rect::around(centre, view_size);
}

}  // namespace stackrun::views
