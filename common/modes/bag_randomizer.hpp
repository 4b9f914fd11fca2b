// The 7-bag randomizer: it deals every Tetris world the same pieces, a few bags ahead.
#pragma once

#include <vector>

#include "common/core/random.hpp"
#include "common/tetris/world.hpp"

namespace stackrun::modes {

/// No world ever knows more pieces than this beyond those that it has drawn: four bags.
inline constexpr int max_lookahead_pieces = 4 * tetris::shape_count;

class BagRandomizer {
 public:
  /// Deals `queue` and then shuffled bags.
  BagRandomizer(Random random, std::vector<tetris::Shape> queue,
                tetris::Version version = tetris::Version::newest);

  /// The seat's world is new, and starts from the first piece.
  void reset(int seat);
  /// The seat's next seven pieces, unless they are too far ahead of the `drawn` that it has used.
  std::optional<Event> deal(int seat, int drawn);

 private:
  void complete_last_bag();

  Random random_;
  std::vector<tetris::Shape> sequence_;
  std::vector<int> dealt_;  ///< By seat.
};

}  // namespace stackrun::modes
