// The built-in Tetris bot, and what sets its levels apart.
#pragma once

#include "common/bots/tetris_search.hpp"

namespace stackrun::bots {

struct TetrisSkill {
  InputTiming timing;
  TuckPolicy tucks = TuckPolicy::on_the_ground;
  SearchLimits limits;
  Weights weights;
  int opening_error = 0;  ///< In place of `limits.error` for the first few pieces, if it is more.
};

/// From `stand_in_skill` to `max_skill`.
TetrisSkill tetris_skill(int skill);

class TetrisBot : public TetrisInputPlanner {
 public:
  TetrisBot(const TetrisSkill& skill, std::uint64_t seed)
      : TetrisInputPlanner(skill.timing, skill.tucks), skill_(skill), random_{seed} {}

 protected:
  std::optional<Choice> choose(const tetris::World& world) override;
  /// A caller that owns a clock may change the budget between moves.
  SearchLimits& limits() { return skill_.limits; }

 private:
  TetrisSkill skill_;
  Random random_;
};

}  // namespace stackrun::bots
