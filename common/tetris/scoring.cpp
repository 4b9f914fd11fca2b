#include "common/tetris/scoring.hpp"

namespace stackrun::tetris {
namespace {

constexpr int max_lines = 4;

/// By spin, then by lines. Minis of three and four lines arise only when every piece can spin.
using ClearTable = std::array<std::array<int, max_lines + 1>, 3>;
constexpr ClearTable base_points = {
    {{0, 100, 300, 500, 800}, {100, 200, 400, 800, 1600}, {400, 800, 1200, 1600}}};
constexpr ClearTable base_attack = {{{0, 0, 1, 2, 4}, {0, 0, 1, 2, 4}, {0, 2, 4, 6}}};

constexpr std::array perfect_clear_points = {0, 800, 1200, 1800, 2000};
constexpr int back_to_back_perfect_clear_points = 3200;
constexpr std::array combo_attack = {0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5};
/// The combos at which ln(1 + 1.25 c) reaches 1, 2, 3 and so on.
constexpr std::array least_attack_combos = {2, 6, 16, 43, 118, 322, 877, 2384, 6482};
constexpr std::array badge_thresholds = {2, 6, 14, 30};
constexpr std::array attackers_bonus = {0, 0, 1, 3, 5, 7, 9};

int look_up(const ClearTable& table, const Clear& clear) {
  return table[static_cast<int>(clear.spin)][clear.lines];
}

template <std::size_t size>
int capped(const std::array<int, size>& table, int index) {
  return table[std::min<std::size_t>(index, size - 1)];
}

template <std::size_t size>
int steps_reached(const std::array<int, size>& thresholds, int value) {
  return static_cast<int>(std::ranges::upper_bound(thresholds, value) - thresholds.begin());
}

std::int16_t lengthened(int count) { return static_cast<std::int16_t>(std::min(count + 1, Chain::longest)); }

}  // namespace

Arguments Clear::pack() const {
  const int lowest = rows == 0 ? 0 : std::countr_zero(rows);
  const int pattern = static_cast<int>(rows >> lowest & 0xF);
  return {lowest << 4 | pattern, static_cast<int>(spin) << 1 | int{perfect_clear}, combo,
          back_to_back - broken_chain};
}

Clear Clear::unpack(const Arguments& args) {
  const Rows pattern = args[0] & 0xF;
  return {.rows = pattern << (args[0] >> 4),
          .lines = std::popcount(pattern),
          .spin = static_cast<Spin>(args[1] >> 1),
          .combo = args[2],
          .back_to_back = std::max(args[3], 0),
          .broken_chain = std::max(-args[3], 0),
          .perfect_clear = (args[1] & 1) != 0};
}

Clear Chain::lock(const Board& board, Spin spin) {
  Clear clear{.rows = board.full_rows(), .spin = spin};
  if (clear.rows == 0) {
    combo = -1;
    return clear;
  }
  clear.lines = std::min(std::popcount(clear.rows), max_lines);
  clear.perfect_clear = board.used_rows() == clear.rows;
  clear.combo = combo = lengthened(combo);
  if (clear.lines == max_lines || spin != Spin::none) {
    clear.back_to_back = back_to_back = lengthened(back_to_back);
  } else {
    clear.broken_chain = std::max<int>(back_to_back, 0);
    back_to_back = -1;
  }
  return clear;
}

int points_for(const Clear& clear, int level) {
  int points = look_up(base_points, clear);
  if (clear.back_to_back > 0) points += points / 2;
  points += 50 * clear.combo;
  if (clear.perfect_clear) {
    const bool best = clear.lines == max_lines && clear.back_to_back > 0;
    points += best ? back_to_back_perfect_clear_points : perfect_clear_points[clear.lines];
  }
  return points * level;
}

int attack_for(const Clear& clear, AttackRules rules) {
  if (clear.lines == 0) return 0;
  const int base = look_up(base_attack, clear) + (clear.back_to_back > 0 ? 1 : 0);
  if (rules == AttackRules::guideline)
    return clear.perfect_clear ? 10 : base + capped(combo_attack, clear.combo);
  const int multiplied =
      std::max(base * (4 + clear.combo) / 4, steps_reached(least_attack_combos, clear.combo));
  return multiplied + (clear.broken_chain >= 4 ? clear.broken_chain : 0) + (clear.perfect_clear ? 5 : 0);
}

int badges_for(int badge_points) { return steps_reached(badge_thresholds, badge_points); }

int boosted_attack(int lines, int attackers, int badge_points) {
  return (lines + capped(attackers_bonus, attackers)) * (4 + badges_for(badge_points)) / 4;
}

}  // namespace stackrun::tetris
