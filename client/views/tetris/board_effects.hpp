// How a Tetris board reacts to its cues: flashes, sparks, recoil and the names of clears.
#pragma once

#include "client/views/hud.hpp"
#include "client/views/particles.hpp"
#include "client/views/tetris/board_layout.hpp"

namespace stackrun::views {

class BoardEffects {
 public:
  void on_cue(const Cue& cue, const ViewOptions& options);
  void advance(float elapsed_s);

  /// The board's offset after an impact.
  Vec2 recoil() const { return recoil_; }
  /// The glow around the well after a big clear, garbage or the end.
  Color glow_color() const { return glow_color_; }

  void draw_behind_blocks(Canvas& canvas) const;
  void draw_over_blocks(Canvas& canvas, const ViewOptions& options) const;
  /// The names of the last clear, in a column whose first line is at `at`.
  void draw_clear_names(Canvas& canvas, Vec2 at, Align align, const ViewOptions& options) const;

 private:
  enum class FlashKind { trail, cell, row };
  struct Flash {
    FlashKind kind = FlashKind::cell;
    Rect area;
    Color color;
    float age_s = 0;
  };
  enum Line { spin_line, clear_line, combo_line, attack_line, banner_line, line_count };

  void on_hard_drop(const Arguments& args);
  void on_lock(tetris::Piece piece);
  void on_clear(const tetris::Clear& clear);

  std::vector<Flash> flashes_;
  Particles particles_;
  std::array<Callout, line_count> callouts_;
  tetris::Piece last_locked_;
  Vec2 recoil_;
  Vec2 push_;  ///< Where the recoil is heading; it dies away.
  Color glow_color_;
};

}  // namespace stackrun::views
