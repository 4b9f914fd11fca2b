#include "common/tetris/scoring.hpp"

#include <cmath>

#include <gmock/gmock.h>

#include "common/tetris/stack.hpp"

namespace stackrun::tetris {
namespace {

using testing::ElementsAre;

constexpr AttackRules guideline = AttackRules::guideline;
constexpr AttackRules multiplier = AttackRules::multiplier;

struct Entry {
  Spin spin;
  int lines;
  int points;
  int attack;
};

const std::vector<Entry> entries = {
    {Spin::none, 0, 0, 0},    {Spin::none, 1, 100, 0},  {Spin::none, 2, 300, 1}, {Spin::none, 3, 500, 2},
    {Spin::none, 4, 800, 4},  {Spin::mini, 0, 100, 0},  {Spin::mini, 1, 200, 0}, {Spin::mini, 2, 400, 1},
    {Spin::mini, 3, 800, 2},  {Spin::mini, 4, 1600, 4}, {Spin::full, 0, 400, 0}, {Spin::full, 1, 800, 2},
    {Spin::full, 2, 1200, 4}, {Spin::full, 3, 1600, 6}};

std::vector<int> combo_attacks(int lines, int count, AttackRules rules) {
  std::vector<int> attacks(count);
  for (int combo = 0; combo < count; ++combo)
    attacks[combo] = attack_for({.lines = lines, .combo = combo}, rules);
  return attacks;
}

Clear lock(Chain& chain, int lines, Spin spin = Spin::none) {
  std::vector<std::string> rows(lines + 1, "##########");
  rows.front() = "#.........";
  return chain.lock(parse_stack(rows).board, spin);
}

TEST(Scoring, EveryClearHasItsPointsAndAttack) {
  for (const Entry& entry : entries) {
    const Clear clear = {.lines = entry.lines, .spin = entry.spin};
    EXPECT_EQ(points_for(clear, 1), entry.points);
    EXPECT_EQ(points_for(clear, 7), 7 * entry.points);
    EXPECT_EQ(attack_for(clear, guideline), entry.attack);
    EXPECT_EQ(attack_for(clear, multiplier), entry.attack);
  }
}

TEST(Scoring, BackToBackAddsHalfThePointsAndOneLineToHardClears) {
  for (const Entry& entry : entries) {
    Chain chain = {.back_to_back = 0};
    const Clear clear = lock(chain, entry.lines, entry.spin);
    const bool hard = entry.lines == 4 || (entry.lines > 0 && entry.spin != Spin::none);
    EXPECT_EQ(points_for(clear, 1), hard ? entry.points * 3 / 2 : entry.points);
    EXPECT_EQ(attack_for(clear, guideline), entry.attack + (hard ? 1 : 0));
    EXPECT_EQ(chain.back_to_back, hard ? 1 : entry.lines == 0 ? 0 : -1);
  }
}

TEST(Scoring, AComboCountsFromZeroAndEndsOnALockThatClearsNothing) {
  Chain chain;
  EXPECT_EQ(points_for(lock(chain, 1), 2), 200);
  EXPECT_EQ(points_for(lock(chain, 1), 2), 300);
  EXPECT_EQ(points_for(lock(chain, 1), 2), 400);
  lock(chain, 0, Spin::full);
  EXPECT_EQ(lock(chain, 1).combo, 0);
}

TEST(Scoring, AnEmptyBoardAddsPointsByLines) {
  const std::array totals = {100 + 800, 300 + 1200, 500 + 1800, 800 + 2000};
  for (int lines = 1; lines <= 4; ++lines)
    EXPECT_EQ(points_for({.lines = lines, .perfect_clear = true}, 2), 2 * totals[lines - 1]);
  EXPECT_EQ(points_for({.lines = 4, .back_to_back = 1, .perfect_clear = true}, 1), 1200 + 3200);
}

TEST(Attack, GuidelineCombosAddFromATable) {
  EXPECT_THAT(combo_attacks(1, 14, guideline), ElementsAre(0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5));
}

TEST(Attack, MultiplierCombosScaleTheBase) {
  EXPECT_THAT(combo_attacks(1, 11, multiplier), ElementsAre(0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 2));
  EXPECT_THAT(combo_attacks(4, 5, multiplier), ElementsAre(4, 5, 6, 7, 8));
  EXPECT_EQ(attack_for({.lines = 4, .combo = 2, .back_to_back = 3}, multiplier), 7);
  for (int combo = 2; combo <= Chain::longest; ++combo) {
    ASSERT_EQ(attack_for({.lines = 1, .combo = combo}, multiplier),
              static_cast<int>(std::log(1 + 1.25 * combo)));
  }
}

TEST(Attack, AnEmptyBoardSendsTenOrAddsFive) {
  const Clear clear = {.lines = 4, .combo = 4, .back_to_back = 1, .perfect_clear = true};
  EXPECT_EQ(attack_for(clear, guideline), 10);
  EXPECT_EQ(attack_for(clear, multiplier), 10 + 5);
}

TEST(Attack, BreakingAChainOfFourSendsItUnderMultiplierOnly) {
  for (int quads = 1; quads <= 7; ++quads) {
    Chain chain;
    for (int quad = 0; quad < quads; ++quad) lock(chain, 4);
    lock(chain, 0);
    const Clear single = lock(chain, 1);
    EXPECT_EQ(attack_for(single, multiplier), quads >= 5 ? quads - 1 : 0);
    EXPECT_EQ(attack_for(single, guideline), 0);
  }
}

TEST(Attack, RoyaleAddsAttackersThenBadges) {
  const std::array bonus = {0, 0, 1, 3, 5, 7, 9, 9};
  for (int attackers = 0; attackers < 8; ++attackers)
    EXPECT_EQ(boosted_attack(4, attackers, 0), 4 + bonus[attackers]);
  const std::vector<std::pair<int, int>> by_points = {{1, 4},  {2, 5},  {5, 5},  {6, 6}, {13, 6},
                                                      {14, 7}, {29, 7}, {30, 8}, {99, 8}};
  for (const auto& [points, lines] : by_points) EXPECT_EQ(boosted_attack(4, 0, points), lines);
  EXPECT_EQ(boosted_attack(2, 3, 6), 7);
}

TEST(Clear, SurvivesItsCue) {
  for (const Clear& clear :
       {Clear{.spin = Spin::mini}, Clear{Rows{0b1011} << 35, 3, Spin::full, 9, 2, 0, true},
        Clear{.rows = 1, .lines = 1, .broken_chain = 5}}) {
    EXPECT_EQ(Clear::unpack(clear.pack()), clear);
  }
}

}  // namespace
}  // namespace stackrun::tetris
