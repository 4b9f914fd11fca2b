// One Tetris board, with its hold, previews, garbage meter and statistics.
#pragma once

#include "client/views/statistic.hpp"
#include "client/views/tetris/board_effects.hpp"

namespace stackrun::views {

struct BoardStyle {
  BoardDetail detail = BoardDetail::full;
  Color accent = palette::accent;
  int place = 0;      ///< Shown across the board once it is known.
  bool left = false;  ///< Its player has gone.
  float time_s = 0;
  ViewOptions options;
  std::span<const Statistic> goal;  ///< Beneath the previews, the last one largest.
};

class BoardView {
 public:
  void on_cue(const Cue& cue, const ViewOptions& options) { effects_.on_cue(cue, options); }
  /// Draws on a canvas that `fit_board` has prepared.
  void draw(Canvas& canvas, const tetris::World& world, const BoardStyle& style, float elapsed_s);

 private:
  void draw_well(Canvas& canvas, const BoardStyle& style) const;

  BoardEffects effects_;
  float danger_ = 0;  ///< Fades between 0 and 1.
  float ended_ = 0;   ///< The same.
};

}  // namespace stackrun::views
