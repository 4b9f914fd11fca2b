// Pieces of a match that menus show by themselves.
#pragma once

#include <memory>

#include "client/views/theme.hpp"
#include "common/modes/mode.hpp"

namespace stackrun::views {

class BoardView;

/// One Tetris board with its hold and previews, as large as fits.
class BoardPreview {
 public:
  BoardPreview();
  ~BoardPreview();

  /// `world` is of a Tetris mode.
  void draw(Canvas& canvas, const Rect& area, const modes::World& world, float elapsed_s,
            const ViewOptions& options = {});

 private:
  std::unique_ptr<BoardView> board_;
};

/// A map of a level in its own colours. Its cost is bounded, whatever the level's size.
void draw_level_thumbnail(Canvas& canvas, const Rect& area, const platformer::Level& level);

}  // namespace stackrun::views
