// The two bots of Climb. Each plays one role in whichever well it is shown.
#pragma once

#include "common/bots/bot.hpp"
#include "common/bots/platformer_moves.hpp"
#include "common/bots/tetris_bot.hpp"
#include "common/climb/world.hpp"

namespace stackrun::bots {

/// The last two exist to measure the rules against.
enum class BuildingStyle {
  mixed,         ///< Builds upwards while the lift has charge, and clears lines when it has none.
  only_tetris,   ///< Plays as it would in versus.
  never_clears,  ///< Only ever builds upwards.
};

class ClimbBuilderBot final : private TetrisInputPlanner {
 public:
  ClimbBuilderBot(int skill, BuildingStyle style, std::uint64_t seed);
  void build(const climb::Well& well, std::vector<Input>& inputs);

 private:
  ClimbBuilderBot(const TetrisSkill& skill, BuildingStyle style, std::uint64_t seed);
  std::optional<Choice> choose(const tetris::World& game) override;

  TetrisSkill skill_;
  BuildingStyle style_;
  Random random_;
  int waited_ticks_ = 0;               ///< For a runner to get out of the way.
  const climb::Well* well_ = nullptr;  ///< During `build`.
};

/// Simulates a few short random plans, and plays the best until it finds a better one.
class ClimbRunnerBot {
 public:
  ClimbRunnerBot(int skill, std::uint64_t seed) : skill_(skill), random_{seed} {}
  void run(const climb::World& world, const climb::Well& well, const climb::Climber& self,
           std::vector<Input>& inputs);

 private:
  void think(const climb::World& world, const climb::Well& well, const climb::Climber& self);
  void stand_in(const climb::Well& well, const climb::Climber& self, std::vector<Input>& inputs);

  int skill_;
  Random random_;
  MovePlayer plan_;
  int calls_ = 0;
  int roofed_ticks_ = 0;
};

std::unique_ptr<Bot> make_climb_bot(int seat, int skill, BuildingStyle style, std::uint64_t seed);

}  // namespace stackrun::bots
