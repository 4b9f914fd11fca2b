// Solo modes and versus: large boards for those who play here, and smaller ones for their rivals.
#include "client/views/grid.hpp"
#include "client/views/tetris_figures.hpp"
#include "client/views/tetris_view.hpp"

namespace stackrun::views {
namespace {

class BoardsView final : public TetrisView {
 public:
  using TetrisView::TetrisView;

 private:
  void draw_seats(Canvas& canvas, const Shot& shot) override {
    std::vector<int> large;
    std::vector<int> small;
    for (int seat = 0; seat < shot.seat_count; ++seat) {
      const bool featured = shot.scene.own_seats.size() > 1 ? shot.is_own(seat) : seat == shot.followed;
      (featured ? large : small).push_back(seat);
    }
    // A lone rival is as large as anybody. In a duel, you are always on the left.
    if (small.size() == 1) {
      large.push_back(small.front());
      small.clear();
      std::ranges::sort(large, {}, [&](int seat) { return std::pair(!shot.is_own(seat), seat); });
    }
    const Rect& area = shot.area;
    const float split = area.width * (small.empty() ? 1 : large.size() == 1 ? 0.5F : 0.74F);
    const Trim trim = large.size() <= (small.empty() ? 2U : 1U) ? Trim::full : Trim::compact;
    draw_group(canvas, shot, large, {0, 0, split, area.height}, trim);
    draw_group(canvas, shot, small, {split, 28, area.width - split - 16, area.height - 52}, Trim::bare);
  }

  void draw_group(Canvas& canvas, const Shot& shot, const std::vector<int>& seats, const Rect& area,
                  Trim trim) {
    const std::vector<Rect> rooms =
        pack_grid(area, static_cast<int>(seats.size()), board_bounds(trim).size());
    for (std::size_t i = 0; i < seats.size(); ++i) {
      draw_board(canvas, shot, seats[i], rooms[i], trim, goal_figures(board_of(shot, seats[i])));
    }
  }
};

}  // namespace

std::unique_ptr<ModeView> make_boards_view(std::string_view look) {
  return std::make_unique<BoardsView>(look);
}

}  // namespace stackrun::views
