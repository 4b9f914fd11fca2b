// Preloads the sprites of the next match while its menu is still open.
#pragma once

#include "client/screens/screen.hpp"
#include "common/modes/mode.hpp"

namespace stackrun::screens {

class SpritePreloader {
 public:
  /// Call it each frame with the match as it would start now. It does nothing until the level has been
  /// downloaded, or if no sprite size has changed.
  void update(Canvas& canvas, const ScreenContext& context, const modes::Setup& setup,
              const std::vector<int>& own_seats);

 private:
  /// What the sizes of sprites depend on.
  struct SpriteSizeKey {
    const modes::Mode* mode = nullptr;
    std::shared_ptr<const platformer::Level> level;
    int tuning = 0;
    int teams = 0;
    std::size_t seats = 0;
    std::vector<int> own_seats;
    Vec2 size_px;
    bool patterns = false;

    bool operator==(const SpriteSizeKey&) const = default;
  };

  SpriteSizeKey preloaded_;
};

}  // namespace stackrun::screens
