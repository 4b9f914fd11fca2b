#include "common/bots/climb_bot.hpp"

namespace stackrun::bots {
namespace {

/// Holds both bots, because a runner takes over from a builder who leaves.
class ClimbBot final : public Bot {
 public:
  ClimbBot(int player, int skill, BuildingStyle style, std::uint64_t seed)
      : player_(player), builder_(skill, style, seed), runner_(skill, seed) {}

  void act(const modes::World& held, std::vector<Input>& inputs) override {
    const auto& world = held.as<climb::World>();
    const std::optional<int> index = world.well_of(player_);
    if (!index || world.over()) return;
    const climb::Well& well = world.wells[*index];
    const std::size_t first = inputs.size();
    if (const climb::Climber* self = well.climber_of(player_)) {
      runner_.run(world, well, *self, inputs);
    } else {
      builder_.build(well, inputs);
    }
    for (Input& input : std::span(inputs).subspan(first)) input.player = static_cast<std::uint8_t>(player_);
  }

 private:
  int player_;
  ClimbBuilderBot builder_;
  ClimbRunnerBot runner_;
};

}  // namespace

std::unique_ptr<Bot> make_climb_bot(int seat, int skill, BuildingStyle style, std::uint64_t seed) {
  return std::make_unique<ClimbBot>(seat, std::clamp(skill, 0, max_skill), style, Random{seed}.next() + seat);
}

}  // namespace stackrun::bots
