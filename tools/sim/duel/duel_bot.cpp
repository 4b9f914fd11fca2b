#include "tools/sim/duel/duel_bot.hpp"

#include "common/bots/tetris_bot.hpp"

namespace stackrun::sim {
namespace {

bots::TetrisSkill timed_skill() {
  bots::TetrisSkill skill = bots::tetris_skill(bots::max_skill);
  skill.timing = duel_timing;
  skill.limits.nodes = 1000;
  return skill;
}

/// The top level, with its budget of nodes steered so that a move takes the given time on average.
class TimedBot final : public bots::TetrisBot {
 public:
  TimedBot(std::chrono::milliseconds think, std::uint64_t seed)
      : TetrisBot(timed_skill(), seed), think_(think) {}

 private:
  std::optional<bots::Choice> choose(const tetris::World& world) override {
    constexpr double decay = 0.9;
    constexpr double max_nodes = 20e6;
    const auto start = std::chrono::steady_clock::now();
    const std::optional<bots::Choice> choice = TetrisBot::choose(world);
    const Seconds taken = std::chrono::steady_clock::now() - start;
    recent_nodes_ = recent_nodes_ * decay + limits().nodes;
    recent_time_ = recent_time_ * decay + taken;
    // Time over the budget is taken from the next moves.
    overspent_ = std::max(overspent_ + taken - think_, Seconds{});
    const Seconds allowed = std::max(think_ - overspent_ / 10, think_ / 2);
    limits().nodes = static_cast<int>(std::clamp(recent_nodes_ * (allowed / recent_time_), 100.0, max_nodes));
    return choice;
  }

  using Seconds = std::chrono::duration<double>;
  Seconds think_;
  Seconds recent_time_{1e-9};
  Seconds overspent_{};
  double recent_nodes_ = 0;
};

}  // namespace

std::unique_ptr<bots::Bot> make_duel_bot(const std::string& name, const DuelBotOptions& options,
                                         std::uint64_t seed) {
  if (name == "builtin") return std::make_unique<TimedBot>(options.think, seed);
  if (!name.starts_with("builtin:")) return make_tbp_bot(name, options);
  for (int level = 0; level <= bots::max_skill; ++level) {
    if (name == "builtin:" + std::to_string(level))
      return std::make_unique<bots::TetrisBot>(bots::tetris_skill(level), seed);
  }
  throw std::invalid_argument("there is no bot " + name +
                              "; the levels are builtin:1 to builtin:" + std::to_string(bots::max_skill));
}

}  // namespace stackrun::sim
