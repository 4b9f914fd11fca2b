// A Tetris board that a menu shows outside any match.
#pragma once

#include <memory>

#include "client/views/theme.hpp"
#include "common/modes/world.hpp"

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

}  // namespace stackrun::views
