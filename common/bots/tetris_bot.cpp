#include "common/bots/tetris_bot.hpp"

namespace stackrun::bots {

TetrisSkill tetris_skill(int skill) {
  struct Level {
    InputTiming timing;
    SearchLimits limits;
  };
  constexpr std::array<Level, max_skill + 1> levels = {{
      {{.piece_ticks = 30, .press_ticks = 4}, {.depth = 1, .error = 20}},
      {{.piece_ticks = 100, .press_ticks = 14}, {.depth = 1, .error = 150}},
      {{.piece_ticks = 60, .press_ticks = 8}, {.depth = 2, .nodes = 150, .error = 40}},
      {{.piece_ticks = 40, .press_ticks = 6}, {.depth = 4, .nodes = 800, .error = 20}},
      {{.piece_ticks = 27, .press_ticks = 4}, {.depth = 6, .nodes = 5'000, .error = 10}},
      {{.piece_ticks = 16, .press_ticks = 2}, {.depth = 6, .nodes = 50'000, .error = 2}},
  }};
  const Level& level = levels[std::clamp(skill, 0, max_skill)];
  const int depth = level.limits.depth;
  return {level.timing, depth > 1 ? TuckPolicy::on_the_ground : TuckPolicy::never, level.limits,
          depth > 2 ? deep_weights() : shallow_weights(),
          skill == stand_in_skill || skill == max_skill ? 0 : 150};
}

std::optional<Choice> TetrisBot::choose(const tetris::World& world) {
  // Everybody gets the same pieces, so a room of bots would otherwise build one and the same stack.
  constexpr int opening_pieces = 4;
  SearchLimits limits = skill_.limits;
  if (world.stats.pieces < opening_pieces) limits.error = std::max(limits.error, skill_.opening_error);
  return search(world, choices(world), limits, skill_.weights, random_);
}

std::unique_ptr<Bot> make_tetris_bot(const modes::Setup& /*setup*/, int seat, int skill, std::uint64_t seed) {
  // Seats that were given the same seed still play differently.
  return std::make_unique<TetrisBot>(tetris_skill(skill), Random{seed}.next() + seat);
}

}  // namespace stackrun::bots
