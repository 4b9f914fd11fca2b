// Deals every Tetris world the same pieces, a little ahead of its need.
#pragma once

#include <vector>

#include "common/core/random.hpp"
#include "common/tetris/world.hpp"

namespace stackrun::modes {

/// No world ever knows more pieces than this beyond those that it has drawn: four bags.
inline constexpr int max_lookahead_pieces = 4 * tetris::shape_count;

class BagRandomizer {
 public:
  /// Deals `opening` and then shuffled bags.
  BagRandomizer(Random random, std::vector<tetris::Shape> opening)
      : random_(random), sequence_(std::move(opening)) {}

  /// The seat's world is new, and starts from the first piece.
  void reset(int seat);
  /// The seat's next seven pieces, if they are within the horizon of a world that has drawn so many.
  std::optional<Event> deal(int seat, int drawn);

 private:
  Random random_;
  std::vector<tetris::Shape> sequence_;
  std::vector<int> dealt_;
};

}  // namespace stackrun::modes
