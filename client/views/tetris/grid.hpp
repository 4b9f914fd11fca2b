// Shares an area among equal boards.
#pragma once

#include <vector>

#include "client/views/theme.hpp"

namespace stackrun::views {

/// `count` boxes with the proportions of `shape`, as large as fit, row by row and centred in `area`.
inline std::vector<Rect> pack_grid(const Rect& area, int count, Vec2 shape) {
  int columns = 1;
  float scale = 0;
  const auto rows_for = [count](int across) { return (count + across - 1) / across; };
  for (int across = 1; across <= count; ++across) {
    const float fitted = fit_scale(area.size(), {shape.x * across, shape.y * rows_for(across)});
    if (fitted > scale) std::tie(columns, scale) = std::pair(across, fitted);
  }
  const Vec2 size = shape * scale;
  std::vector<Rect> boxes;
  boxes.reserve(count);
  for (int index = 0; index < count; ++index) {
    const int row = index / columns;
    const int in_row = std::min(columns, count - row * columns);
    const Vec2 steps{index % columns - in_row / 2.0, row - rows_for(columns) / 2.0};
    boxes.emplace_back(area.centre() + Vec2{steps.x * size.x, steps.y * size.y}, size);
  }
  return boxes;
}

}  // namespace stackrun::views
