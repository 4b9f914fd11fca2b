// What can be read from a world, and which worlds are valid.
#include "common/tetris/world.hpp"

#include "common/core/flatten.hpp"

namespace stackrun::tetris {

bool Config::valid() const {
  const Gravity gravity = fixed_gravity.value_or(0);
  return start_level >= 1 && gravity >= 0 && gravity <= max_gravity && is_count(goal_amount);
}

bool Stats::valid() const {
  return std::apply([](auto... count) { return (is_count(count) && ...); }, fields());
}

bool World::valid() const {
  return (!falling || stack.board.fits(falling->piece)) && is_count(drawn) && is_count(overtime_rows) &&
         undo_history.size() <= max_undo_pieces + 1 &&
         std::ranges::all_of(dig_holes, [](int hole) { return hole < board_width; });
}

std::uint64_t World::player_hash(int /*player*/) const { return hash_state(*this); }

std::span<const Shape> World::previews() const {
  return {queue.data(), std::min<std::size_t>(queue.size(), preview_count)};
}

std::optional<Piece> World::ghost() const {
  if (!falling) return std::nullopt;
  return stack.board.dropped(falling->piece);
}

int World::level() const {
  constexpr int lines_per_level = 10;
  constexpr int max_level = 999;
  if (config.speed_curve != SpeedCurve::by_lines) return config.start_level;
  return std::min(config.start_level + stats.lines / lines_per_level, max_level);
}

Gravity World::gravity() const {
  if (config.fixed_gravity) return *config.fixed_gravity;
  return config.speed_curve == SpeedCurve::battle ? battle_gravity(stats.ticks) : level_gravity(level());
}

int World::remaining() const {
  const std::array done = {config.goal_amount, stats.lines, stats.ticks, stats.dug_lines};
  return std::max(0, config.goal_amount - done[static_cast<int>(config.goal)]);
}

void World::cue(Cues& cues, CueKind kind, Arguments args) const {
  cues.push_back(make_cue(kind, 0, tick, args));
}

void World::end(Status result, Cues& cues) {
  status = result;
  falling.reset();
  cue(cues, result == Status::lost ? CueKind::lost : CueKind::finished);
}

}  // namespace stackrun::tetris
