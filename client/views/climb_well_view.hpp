// One team's well in Climb, with its runners and read-outs.
#pragma once

#include <map>

#include "client/views/actor.hpp"
#include "client/views/board_view.hpp"
#include "client/views/mode_view.hpp"
#include "common/climb/world.hpp"

namespace stackrun::views {

/// What a well's view needs of one frame.
struct WellShot {
  const Shot& shot;
  const climb::Well& state;
  const climb::Well& before;
  int goal_row = 0;
  Trim trim = Trim::full;

  /// A keyframe may name a player who has no seat.
  Color color() const { return shot.has_seat(state.builder) ? shot.color(state.builder) : palette::muted; }
  std::string_view name(int player) const {
    return shot.has_seat(player) ? std::string_view(shot.seat(player).name) : std::string_view();
  }
};

class WellView {
 public:
  void hear(const Cue& cue, Color team, const ViewOptions& options);
  /// Draws on a canvas that `fit_board` has prepared.
  void draw(Canvas& canvas, const WellShot& frame);

 private:
  void hear_own_kind(const Cue& cue, Color team);
  void animate(const WellShot& frame);
  /// Where a pixel of the well is in the board's units.
  Vec2 on_board(Vec2 px) const;
  void draw_shaft(Canvas& canvas, const WellShot& frame) const;
  void draw_blocks(Canvas& canvas, const WellShot& frame) const;
  void draw_life(Canvas& canvas, const WellShot& frame) const;
  void draw_labels(Canvas& canvas, const WellShot& frame) const;

  BoardEffects effects_;
  Particles particles_;          ///< In the well's pixels.
  std::map<int, Actor> actors_;  ///< By player.
  Callout news_;
  Vec2 news_px_;
  std::optional<float> floor_rows_;  ///< Follows the lift smoothly.
  float heat_ = 0;
  float shake_ = 0;
  float prepared_scale_px_ = 0;
};

/// The charge meter, the height, the names, and for a large well the hold and previews.
void draw_well_read_outs(Canvas& canvas, const WellShot& frame);
/// What is written across a well that is drowning or has finished.
void draw_well_verdict(Canvas& canvas, const WellShot& frame);

}  // namespace stackrun::views
