// Follows a runner smoothly, looking ahead, and never shows more than it must beyond the level.
#pragma once

#include <optional>

#include "client/views/theme.hpp"

namespace stackrun::views {

/// Everything is in level pixels.
class Camera {
 public:
  /// Gives what is in view. The target is always inside it, unless it is outside the level.
  Rect follow(Vec2 target, Vec2 view_size, Vec2 level_size, float elapsed_s);

 private:
  std::optional<Vec2> centre_;
  Vec2 last_target_;
  Vec2 lead_;
};

}  // namespace stackrun::views
