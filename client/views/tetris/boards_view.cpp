#include "client/views/tetris/boards_view.hpp"

#include "client/views/tetris/grid.hpp"
#include "client/views/tetris/tetris_stats.hpp"
#include "client/views/tetris/tetris_view.hpp"

namespace stackrun::views {
namespace {

class BoardsView final : public TetrisView {
 public:
  using TetrisView::TetrisView;

 private:
  void draw_seats(Canvas& canvas, const SceneFrame& frame) override {
    std::vector<int> large;
    std::vector<int> small;
    for (int seat = 0; seat < frame.seat_count; ++seat) {
      const bool featured = frame.scene.own_seats.size() > 1 ? frame.is_own(seat) : seat == frame.followed;
      (featured ? large : small).push_back(seat);
    }
    if (frame.options.compact && large.size() == 1) return draw_compact(canvas, frame, large.front(), small);
    // A lone rival is as large as anybody. In a duel, you are always on the left.
    if (small.size() == 1) {
      large.push_back(small.front());
      small.clear();
      std::ranges::sort(large, {}, [&](int seat) { return std::pair(!frame.is_own(seat), seat); });
    }
    const Rect& area = frame.area;
    const float split = area.width * (small.empty() ? 1 : large.size() == 1 ? 0.5F : 0.74F);
    const BoardDetail detail =
        large.size() <= (small.empty() ? 2U : 1U) ? BoardDetail::full : BoardDetail::compact;
    draw_group(canvas, frame, large, {0, 0, split, area.height}, detail);
    draw_group(canvas, frame, small, {split, 28, area.width - split - 16, area.height - 52},
               BoardDetail::minimal);
  }

  void draw_compact(Canvas& canvas, const SceneFrame& frame, int seat, const std::vector<int>& rivals) {
    const bool full = rivals.empty() && frame.area.width >= board_bounds(BoardDetail::full).width;
    draw_group(canvas, frame, {seat}, frame.area, full ? BoardDetail::full : BoardDetail::compact);
    const auto [left, right] = room_beside(frame, seat);
    const auto split = rivals.begin() + (std::ssize(rivals) * 3 + 2) / 5;
    draw_group(canvas, frame, {rivals.begin(), split}, left, BoardDetail::minimal);
    draw_group(canvas, frame, {split, rivals.end()}, right, BoardDetail::minimal);
  }

  void draw_group(Canvas& canvas, const SceneFrame& frame, const std::vector<int>& seats, const Rect& area,
                  BoardDetail detail) {
    const std::vector<Rect> spaces =
        pack_grid(area, static_cast<int>(seats.size()), board_bounds(detail).size());
    for (std::size_t i = 0; i < seats.size(); ++i) {
      draw_board(canvas, frame, seats[i], spaces[i], detail, goal_statistics(board_of(frame, seats[i])));
    }
  }
};

}  // namespace

std::unique_ptr<ModeView> make_boards_view(std::string_view theme) {
  return std::make_unique<BoardsView>(theme);
}

}  // namespace stackrun::views
