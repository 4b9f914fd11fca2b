#include "client/views/tetris/board_preview.hpp"

#include "client/views/tetris/board_view.hpp"

namespace stackrun::views {

BoardPreview::BoardPreview() : board_(std::make_unique<BoardView>()) {}
BoardPreview::~BoardPreview() = default;

void BoardPreview::draw(Canvas& canvas, const Rect& area, const modes::World& world, float elapsed_s,
                        const ViewOptions& options) {
  const auto saved = canvas.save();
  fit_board(canvas, area, BoardDetail::compact);
  board_->draw(canvas, world.as<tetris::World>(), {.detail = BoardDetail::compact, .options = options},
               elapsed_s);
}

}  // namespace stackrun::views
