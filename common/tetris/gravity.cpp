#include "common/tetris/gravity.hpp"

#include "common/core/tick.hpp"
#include "common/tetris/handling.hpp"
#include "common/tetris/piece.hpp"

namespace stackrun::tetris {

Gravity level_gravity(int level) {
  // A row takes (0.8 - 0.007 (level - 1)) ^ (level - 1) seconds. The speeds are rounded up.
  constexpr std::array<Gravity, 19> by_level = {16667,   21018,   26978,   35257,    46923,   63613,  87869,
                                                123700,  177528,  259802,  387812,   590647,  918106, 1456961,
                                                2361181, 3909100, 6613537, 11437941, 20000000};
  return by_level[std::clamp(level, 1, static_cast<int>(by_level.size())) - 1];
}

Gravity battle_gravity(int played_ticks) {
  constexpr Gravity start = one_row / 50;
  constexpr Gravity gain_per_second = one_row / 400;
  constexpr int calm_s = 60;
  const int seconds = played_ticks / ticks_per_second - calm_s;
  return start + gain_per_second * std::clamp(seconds, 0, (max_gravity - start) / gain_per_second);
}

Gravity soft_drop_gravity(Gravity gravity, int factor) {
  if (factor == Handling::instant) return board_height * one_row;
  return factor * std::max(gravity, one_row / 20);
}

}  // namespace stackrun::tetris
