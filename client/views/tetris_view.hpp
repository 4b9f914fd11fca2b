// What every Tetris mode shows: scenery, boards, and attacks flying between them.
#pragma once

#include "client/views/board_view.hpp"
#include "client/views/looks.hpp"
#include "client/views/mode_view.hpp"

namespace stackrun::views {

inline const tetris::World& board_of(const Shot& shot, int seat) {
  return shot.shown(seat).after->as<tetris::World>();
}

class TetrisView : public ModeView {
 public:
  explicit TetrisView(std::string_view look) : look_(look_named(look)) {}
  void draw(Canvas& canvas, const Shot& shot) final;
  std::optional<int> seat_at(Vec2 at) const final;

 protected:
  /// Draws each seat that it shows, with `draw_board` or by itself followed by `note_well`.
  virtual void draw_seats(Canvas& canvas, const Shot& shot) = 0;

  void draw_board(Canvas& canvas, const Shot& shot, int seat, const Rect& room, Trim trim,
                  std::span<const Statistic> goal);
  void note_well(int seat, const Rect& area) { seats_[seat].well = area; }
  /// Empty for a seat that has not been drawn in this frame.
  const Rect& well_of(int seat) const { return seats_[seat].well; }

 private:
  struct SeatView {
    std::optional<BoardView>
        board;  ///< Only while it is drawn in full, so that small boards cost no effects.
    Rect well;
    bool drawn_in_full = false;
  };
  struct Bolt {
    int from = 0;
    int to = 0;
    int lines = 0;
    float age_s = 0;
  };

  void hear(const Shot& shot);
  void draw_bolts(Canvas& canvas, const Shot& shot);

  const Look& look_;
  std::vector<SeatView> seats_;
  std::vector<Bolt> bolts_;
};

}  // namespace stackrun::views
