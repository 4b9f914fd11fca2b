// Has the sprites of the next match painted while its menu is still open.
#pragma once

#include "client/screens/screen.hpp"
#include "common/modes/mode.hpp"

namespace stackrun::screens {

class Rehearsal {
 public:
  /// Call it each frame with the match as it would start now. It does nothing while the level is on its way,
  /// or while the match would look as it did before.
  void keep_up(Canvas& canvas, const Context& context, const modes::Setup& setup,
               const std::vector<int>& own_seats);

 private:
  /// What the sizes of sprites depend on.
  struct Staging {
    const modes::Mode* mode = nullptr;
    std::shared_ptr<const platformer::Level> level;
    int tuning = 0;
    int teams = 0;
    std::size_t seats = 0;
    std::vector<int> own_seats;
    Vec2 size_px;
    bool patterns = false;

    bool operator==(const Staging&) const = default;
  };

  Staging rehearsed_;
};

}  // namespace stackrun::screens
