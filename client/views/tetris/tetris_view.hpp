// What every Tetris mode shows: scenery, boards, and attacks flying between them.
#pragma once

#include "client/views/level_themes.hpp"
#include "client/views/mode_view.hpp"
#include "client/views/tetris/board_view.hpp"

namespace stackrun::views {

inline const tetris::World& board_of(const SceneFrame& frame, int seat) {
  return frame.shown(seat).after->as<tetris::World>();
}

class TetrisView : public ModeView {
 public:
  explicit TetrisView(std::string_view theme) : theme_(theme_named(theme)) {}
  void draw(Canvas& canvas, const SceneFrame& frame) final;
  Vec2 compact_size() const override { return board_bounds(BoardDetail::compact).size(); }
  std::optional<int> seat_at(Vec2 at) const final;

 protected:
  /// Draws each seat that it shows, with `draw_board` or by itself followed by `set_well_area`.
  virtual void draw_seats(Canvas& canvas, const SceneFrame& frame) = 0;

  void draw_board(Canvas& canvas, const SceneFrame& frame, int seat, const Rect& space, BoardDetail detail,
                  std::span<const Statistic> goal);
  /// Where a compact view has room for rivals: beneath the hold and beneath the previews of a board that has
  /// been drawn in the middle, or beside them if that is more.
  std::array<Rect, 2> room_beside(const SceneFrame& frame, int seat) const;
  void set_well_area(int seat, const Rect& area) { seats_[seat].well = area; }
  /// Empty for a seat that has not been drawn in this frame.
  const Rect& well_of(int seat) const { return seats_[seat].well; }

 private:
  struct SeatView {
    std::optional<BoardView>
        board;  ///< Only while it is drawn in full, so that small boards cost no effects.
    Rect well;
    bool drawn_in_full = false;
  };
  struct AttackTrail {
    int from = 0;
    int to = 0;
    int lines = 0;
    float age_s = 0;
  };

  void handle_cues(const SceneFrame& frame);
  void draw_attack_trails(Canvas& canvas, const SceneFrame& frame);

  const LevelTheme& theme_;
  std::vector<SeatView> seats_;
  std::vector<AttackTrail> trails_;
};

}  // namespace stackrun::views
