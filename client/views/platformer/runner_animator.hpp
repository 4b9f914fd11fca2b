// Animates one runner from frame to frame: its stride, its squash and stretch, and its scarf.
#pragma once

#include <vector>

#include "client/views/platformer/runner_art.hpp"
#include "common/platformer/world.hpp"

namespace stackrun::views {

class RunnerAnimator {
 public:
  void on_cue(const Cue& cue);
  void advance(const platformer::Player& player, Vec2 feet, float elapsed_s);

  Vec2 feet() const { return sprite_.feet; }
  /// The scarf is bright while the dash is ready, and dull once it is spent.
  void draw(Canvas& canvas, Color color, const ViewOptions& options) const;
  /// See-through and with no scarf, for a rival who cannot be touched.
  void draw_ghost(Canvas& canvas, Color color, float opacity) const;

 private:
  Pose pose_for(const platformer::Player& player) const;
  void trail_scarf(float elapsed_s);

  RunnerSprite sprite_;
  float age_s_ = 0;
  float stride_ = 0;  ///< The share of a stride that it has run.
  float spent_ = 0;   ///< Fades to 1 when the dash is used.
  float since_afterimage_s_ = 0;
  std::array<Vec2, 7> scarf_;
  std::vector<RunnerSprite> afterimages_;
};

}  // namespace stackrun::views
