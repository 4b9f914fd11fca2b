// Tetris statistics and the names of clears, as text.
#pragma once

#include <string>

#include "client/views/statistic.hpp"
#include "common/tetris/world.hpp"

namespace stackrun::views {

std::string pieces_per_second(const tetris::Stats& stats);
std::string attack_per_minute(const tetris::Stats& stats);
std::string keys_per_piece(const tetris::Stats& stats);

/// The statistics that show progress to the goal, the most important last.
std::vector<Statistic> goal_statistics(const tetris::World& world);
/// From 0 to 1; none in a game without a goal.
std::optional<float> goal_progress(const tetris::World& world);

/// Such as "DOUBLE"; empty for a spin that cleared nothing.
std::string_view clear_name(const tetris::Clear& clear);
/// Such as "MINI T-SPIN"; empty without a spin.
std::string spin_name(const tetris::Clear& clear, tetris::Shape shape);

}  // namespace stackrun::views
