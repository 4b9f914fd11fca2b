#include "client/views/tetris/tetris_stats.hpp"

#include <fmt/format.h>

namespace stackrun::views {
namespace {

/// A rate over the first moments would swing wildly, so they count as a whole second.
double seconds_of(const tetris::Stats& stats) { return std::max(1.0, 1.0 * stats.ticks / ticks_per_second); }

}  // namespace

std::string pieces_per_second(const tetris::Stats& stats) {
  return fmt::format("{:.2f}", stats.pieces / seconds_of(stats));
}
std::string attack_per_minute(const tetris::Stats& stats) {
  return fmt::format("{:.1f}", 60.0 * stats.attack / seconds_of(stats));
}
std::string keys_per_piece(const tetris::Stats& stats) {
  return fmt::format("{:.2f}", stats.pieces > 0 ? 1.0 * stats.keys / stats.pieces : 0);
}

std::vector<Statistic> goal_statistics(const tetris::World& world) {
  const Statistic lines{"LINES", format_count(world.stats.lines)};
  const Statistic score{"SCORE", format_count(world.stats.score)};
  const Statistic pieces{"PIECES", format_count(world.stats.pieces)};
  if (world.config.speed_curve == tetris::SpeedCurve::battle)
    return {lines, {"ATTACK", format_count(world.stats.attack)}};
  if (world.config.speed_curve == tetris::SpeedCurve::by_lines)
    return {{"LEVEL", format_count(world.level())}, lines, score};
  if (world.config.goal == tetris::Goal::none || world.config.goal == tetris::Goal::ticks)
    return {pieces, lines, score};
  return {pieces, {"LINES LEFT", format_count(world.remaining())}};
}

std::optional<float> goal_progress(const tetris::World& world) {
  if (world.config.goal == tetris::Goal::none || world.config.goal_amount <= 0) return std::nullopt;
  return 1 - static_cast<float>(world.remaining()) / static_cast<float>(world.config.goal_amount);
}

std::string_view clear_name(const tetris::Clear& clear) {
  constexpr std::array<std::string_view, 5> names{"", "SINGLE", "DOUBLE", "TRIPLE", "QUAD"};
  return names[std::clamp(clear.lines, 0, 4)];
}

std::string spin_name(const tetris::Clear& clear, tetris::Shape shape) {
  if (clear.spin == tetris::Spin::none) return {};
  return fmt::format("{}{}-SPIN", clear.spin == tetris::Spin::mini ? "MINI " : "", tetris::letter_of(shape));
}

}  // namespace stackrun::views
