// How a Tetris board reacts to its cues: flashes, sparks, recoil and the names of clears.
#pragma once

#include "client/views/board_frame.hpp"
#include "client/views/hud.hpp"
#include "client/views/particles.hpp"

namespace stackrun::views {

class BoardEffects {
 public:
  void hear(const Cue& cue, const ViewOptions& options);
  void advance(float elapsed_s);

  /// How far the board is knocked from its place.
  Vec2 recoil() const { return recoil_; }
  /// Light that spills from the well after something big.
  Color aura() const { return aura_; }

  void draw_behind_blocks(Canvas& canvas) const;
  void draw_over_blocks(Canvas& canvas, const ViewOptions& options) const;
  /// The names of the last clear, in a column whose first line is at `at`.
  void draw_names(Canvas& canvas, Vec2 at, Align align, const ViewOptions& options) const;

 private:
  enum class Glint { trail, cell, row };
  struct Flash {
    Glint glint = Glint::cell;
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
  Color aura_;
};

}  // namespace stackrun::views
