// What every platformer mode shows: the level around one runner, everybody in it, and their effects.
#pragma once

#include "client/views/mode_view.hpp"
#include "client/views/particles.hpp"
#include "client/views/platformer/camera.hpp"
#include "client/views/platformer/level_objects.hpp"
#include "client/views/platformer/runner_animator.hpp"

namespace stackrun::views {

inline const platformer::World& world_of(const SceneFrame& frame, int seat) {
  return frame.shown(seat).after->as<platformer::World>();
}
/// Null for a seat with no runner.
const platformer::Player* player_of(const SceneFrame& frame, int seat);

class LevelView : public ModeView {
 public:
  /// `bar_height` is kept clear at the top when the level is seen whole.
  LevelView(std::string_view theme, float bar_height) : default_theme_(theme), bar_height_(bar_height) {}
  void draw(Canvas& canvas, const SceneFrame& frame) final;
  Vec2 compact_size() const final { return {640, 480}; }
  std::optional<Point> level_point(Vec2 at) const final;
  std::optional<Point> crate_near(Vec2 at) const final;
  std::optional<int> seat_at(Vec2 at) const final;

 protected:
  virtual void draw_hud(Canvas& canvas, const SceneFrame& frame) = 0;
  /// Converts level pixels to the frame's units.
  Vec2 to_frame(Vec2 level_px) const { return (level_px - view_.origin()) * scale_; }

 private:
  void handle_cues(const SceneFrame& frame, const LevelTheme& theme);
  void animate(const SceneFrame& frame);
  void aim_camera(const Canvas& canvas, const SceneFrame& frame);
  void draw_level(Canvas& canvas, const SceneFrame& frame, const LevelTheme& theme);
  void draw_runners(Canvas& canvas, const SceneFrame& frame) const;
  void draw_name_tags(Canvas& canvas, const SceneFrame& frame) const;

  std::string_view default_theme_;
  float bar_height_;
  std::vector<RunnerAnimator> animators_;  ///< By seat.
  std::vector<int> in_view_;               ///< Seats, nearest to the followed runner first.
  std::vector<Point> crates_;              ///< Their middles.
  Particles particles_;
  std::vector<Point> fired_springs_;
  float springs_rest_s_ = 0;
  float shake_px_ = 0;
  float shown_s_ = 0;
  Camera camera_;
  Rect view_;        ///< In level pixels.
  float scale_ = 1;  ///< Units of the frame for each level pixel.
  float preloaded_scale_px_ = 0;
};

}  // namespace stackrun::views
