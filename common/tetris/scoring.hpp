// What a locked piece earns: points, and lines of attack.
#pragma once

#include "common/core/event.hpp"
#include "common/tetris/rotation.hpp"

namespace stackrun::tetris {

enum class AttackRules : std::uint8_t { guideline, multiplier, last = multiplier };

/// What one lock did.
struct Clear {
  Rows rows = 0;  ///< As they were numbered before they cleared.
  int lines = 0;
  Spin spin = Spin::none;
  int combo = 0;         ///< 0 on the first clear of a combo.
  int back_to_back = 0;  ///< 1 on the second quad or spin clear in a row, and so on.
  int broken_chain = 0;  ///< The back-to-back count that this clear ended.
  bool perfect_clear = false;

  bool operator==(const Clear&) const = default;

  /// To and from the arguments of CueKind::clear.
  Arguments pack() const;
  static Clear unpack(const Arguments& args);
};

/// A player's combo and back-to-back counters. Each is -1 while there is no such chain.
struct Chain {
  static constexpr int longest = 9999;

  std::int16_t combo = -1;
  std::int16_t back_to_back = -1;
  STACKRUN_FIELDS(combo, back_to_back)

  /// Counts a lock. `board` holds the piece, and still holds its full rows.
  Clear lock(const Board& board, Spin spin);

  bool valid() const {
    return combo >= -1 && combo <= longest && back_to_back >= -1 && back_to_back <= longest;
  }
};

int points_for(const Clear& clear, int level);
int attack_for(const Clear& clear, AttackRules rules);

/// Royale: how many of the four badges these points give.
int badges_for(int badge_points);
/// Royale: an attack after the bonuses for being targeted and for badges.
int boosted_attack(int lines, int attackers, int badge_points);

}  // namespace stackrun::tetris
