// Draws a match of any mode, with its effects, its HUD and its countdown.
#pragma once

#include <memory>
#include <optional>

#include "client/views/mode_view.hpp"
#include "common/session/scene.hpp"

namespace stackrun::games {

struct ViewFrame {
  views::Rect area;       ///< In the canvas's present units. The view fills all of it, at any size.
  float elapsed_s = 0;    ///< Since the last frame; 0 while paused.
  int followed_seat = 0;  ///< Whose board is large, or whom the camera follows.
  views::ViewOptions options;
  std::span<const int> rounds_won;  ///< By seat, in a series that is played to a number of wins.
};

/// Make a new one for each match, and give it every scene, so that it misses no cue. It leaves the top
/// right corner, 150 by 28 units of a 1280 by 720 view, for the caller's indicators.
class MatchView {
 public:
  explicit MatchView(const modes::Setup& setup);

  void draw(views::Canvas& canvas, const session::Scene& scene, const ViewFrame& frame);

  /// What was under a window pixel in the last frame, in level pixels. None in a Tetris mode.
  std::optional<Point> level_point(views::Vec2 window_px) const;
  /// The middle of the crate that a finger there means, in level pixels.
  std::optional<Point> crate_near(views::Vec2 window_px) const;
  /// Whose board was under a window pixel in the last frame.
  std::optional<int> seat_at(views::Vec2 window_px) const;

 private:
  std::unique_ptr<views::ModeView> view_;
  views::Vec2 origin_px_;
  float pixels_per_unit_ = 1;
  double time_s_ = 0;
};

/// Queues the sprites of a match that has not begun, in place of any that were queued, and draws nothing. The
/// setup must be one that can be played.
void preload_match_sprites(views::Canvas& canvas, const modes::Setup& setup, const ViewFrame& frame,
                           const std::vector<int>& own_seats);

}  // namespace stackrun::games
