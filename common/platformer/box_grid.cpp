#include "common/platformer/box_grid.hpp"

#include <numeric>

namespace stackrun::platformer {

/// An area is looked up by its top left corner alone, so a box is also listed that far above and left of it.
template <class Visit>
void BoxGrid::for_each_cell(const Box& box, Visit visit) const {
  for (int row = cell_of(box.y - max_body_px, rows_); row <= cell_of(box.bottom(), rows_); ++row) {
    const int last = cell_of(box.right(), columns_);
    for (int column = cell_of(box.x - max_body_px, columns_); column <= last; ++column) {
      visit(row * columns_ + column);
    }
  }
}

BoxGrid::BoxGrid(std::span<const Box> boxes) {
  for (const Box& box : boxes) {
    columns_ = std::max(columns_, box.right() / cell_px + 2);
    rows_ = std::max(rows_, box.bottom() / cell_px + 2);
  }
  starts_.resize(columns_ * rows_ + 1);
  for (const Box& box : boxes) for_each_cell(box, [&](int cell) { ++starts_[cell]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  indices_.resize(starts_.back());
  for (auto index = static_cast<int>(boxes.size()) - 1; index >= 0; --index) {
    for_each_cell(boxes[index], [&](int cell) { indices_[--starts_[cell]] = index; });
  }
}

}  // namespace stackrun::platformer
