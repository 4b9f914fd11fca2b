// One team's well in Climb, with its runners and HUD.
#pragma once

#include <map>

#include "client/views/mode_view.hpp"
#include "client/views/platformer/runner_animator.hpp"
#include "client/views/tetris/board_view.hpp"
#include "common/climb/world.hpp"

namespace stackrun::views {

/// What a well's view needs of one frame.
struct WellFrame {
  const SceneFrame& frame;
  const climb::Well& state;
  const climb::Well& before;
  int goal_row = 0;
  BoardDetail detail = BoardDetail::full;

  /// A keyframe may name a player who has no seat.
  Color color() const { return frame.has_seat(state.builder) ? frame.color(state.builder) : palette::muted; }
  std::string_view name(int player) const {
    return frame.has_seat(player) ? std::string_view(frame.seat(player).name) : std::string_view();
  }
};

class WellView {
 public:
  void on_cue(const Cue& cue, Color team, const ViewOptions& options);
  /// Draws on a canvas that `fit_board` has prepared.
  void draw(Canvas& canvas, const WellFrame& well_frame);

 private:
  void on_climb_cue(const Cue& cue, Color team);
  void animate(const WellFrame& well_frame);
  /// Where a pixel of the well is in the board's units.
  Vec2 on_board(Vec2 px) const;
  void draw_shaft(Canvas& canvas, const WellFrame& well_frame) const;
  void draw_blocks(Canvas& canvas, const WellFrame& well_frame) const;
  void draw_entities(Canvas& canvas, const WellFrame& well_frame) const;
  void draw_labels(Canvas& canvas, const WellFrame& well_frame) const;

  BoardEffects effects_;
  Particles particles_;                      ///< In the well's pixels.
  std::map<int, RunnerAnimator> animators_;  ///< By player.
  Callout callout_;
  Vec2 callout_px_;
  std::optional<float> floor_rows_;  ///< Follows the lift smoothly.
  float heat_ = 0;
  float shake_ = 0;
  float preloaded_scale_px_ = 0;
};

/// The charge meter, the height, the names, and for a large well the hold and previews.
void draw_well_hud(Canvas& canvas, const WellFrame& well_frame);
/// What is written across a well that is drowning or has finished.
void draw_well_banner(Canvas& canvas, const WellFrame& well_frame);

}  // namespace stackrun::views
