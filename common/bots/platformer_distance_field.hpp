// The path length from each tile to a goal, ignoring gravity. It is the heuristic of the bots' searches.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <queue>
#include <span>
#include <vector>

#include "common/platformer/compiled_level.hpp"

namespace stackrun::bots {

class DistanceField {
 public:
  /// Covers the part of the level within `area_px`. The level must outlive the field.
  DistanceField(const platformer::CompiledLevel& compiled_level, const Box& area_px,
                std::span<const Box> goals_px);

  /// Works on at most `tiles` more tiles, and gives true once the field is complete.
  bool advance(int tiles);

  /// From a runner's box. Climbs and hazards count as longer than they are. Nothing if no way is known.
  std::optional<int> distance_px(const Box& runner) const;

 private:
  int index_of(Point cell) const { return (cell.y - area_.y) * area_.width + cell.x - area_.x; }
  bool fits(Point cell) const;
  std::optional<int> step_cost_px(Point from, Point to) const;
  void relax(Point cell, int distance_px);

  using Entry = std::pair<int, int>;  ///< Distance, then index.

  const platformer::CompiledLevel& compiled_level_;
  const platformer::Level& level_;
  Box area_;                              ///< In tiles. A runner is at the tile that holds its legs.
  std::vector<std::uint16_t> distances_;  ///< In `unit_px`, plus one; zero where unknown.
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
};

}  // namespace stackrun::bots
