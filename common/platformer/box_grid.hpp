// Finds the few boxes near a place without looking at the rest.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "common/platformer/body.hpp"

namespace stackrun::platformer {

class BoxGrid {
 public:
  BoxGrid() = default;
  explicit BoxGrid(std::span<const Box> boxes);

  /// The indices, in rising order, of at least every box that `area` overlaps or touches. The area may be
  /// up to `max_body_px` on each side.
  std::span<const std::uint16_t> around(const Box& area) const {
    if (indices_.empty()) return {};
    const int cell = cell_of(area.y, rows_) * columns_ + cell_of(area.x, columns_);
    return {indices_.data() + starts_[cell], indices_.data() + starts_[cell + 1]};
  }

 private:
  static constexpr int cell_px = 128;
  static int cell_of(int px, int cells) { return std::clamp(px / cell_px, 0, cells - 1); }

  template <class Visit>
  void for_each_cell(const Box& box, Visit visit) const;

  int columns_ = 1;
  int rows_ = 1;
  std::vector<std::uint32_t> starts_;  ///< Where each cell's indices begin, and then where the last end.
  std::vector<std::uint16_t> indices_;
};

}  // namespace stackrun::platformer
