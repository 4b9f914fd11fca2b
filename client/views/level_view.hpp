// What every platformer mode shows: the level around one runner, everybody in it, and their effects.
#pragma once

#include "client/views/actor.hpp"
#include "client/views/camera.hpp"
#include "client/views/level_objects.hpp"
#include "client/views/mode_view.hpp"
#include "client/views/particles.hpp"

namespace stackrun::views {

inline const platformer::World& world_of(const Shot& shot, int seat) {
  return shot.shown(seat).after->as<platformer::World>();
}
/// Null for a seat with no runner.
const platformer::Player* player_of(const Shot& shot, int seat);

class LevelView : public ModeView {
 public:
  /// `bar_height` is kept clear at the top when the level is seen whole.
  LevelView(std::string_view look, float bar_height) : usual_look_(look), bar_height_(bar_height) {}
  void draw(Canvas& canvas, const Shot& shot) final;
  std::optional<Point> level_point(Vec2 at) const final;
  std::optional<int> seat_at(Vec2 at) const final;

 protected:
  virtual void draw_hud(Canvas& canvas, const Shot& shot) = 0;
  /// Where a level pixel is in the shot.
  Vec2 on_screen(Vec2 level_px) const { return (level_px - view_.origin()) * scale_; }

 private:
  void hear(const Shot& shot, const Look& look);
  void animate(const Shot& shot);
  void aim_camera(const Canvas& canvas, const Shot& shot);
  void draw_level(Canvas& canvas, const Shot& shot, const Look& look);
  void draw_runners(Canvas& canvas, const Shot& shot) const;
  void draw_name_tags(Canvas& canvas, const Shot& shot) const;

  std::string_view usual_look_;
  float bar_height_;
  std::vector<Actor> actors_;  ///< By seat.
  std::vector<int> in_view_;   ///< Seats, nearest to the followed runner first.
  Particles particles_;
  std::vector<Point> fired_springs_;
  float springs_rest_s_ = 0;
  float shake_px_ = 0;
  float shown_s_ = 0;
  Camera camera_;
  Rect view_;        ///< In level pixels.
  float scale_ = 1;  ///< Units of the shot for each level pixel.
  float prepared_scale_px_ = 0;
};

}  // namespace stackrun::views
