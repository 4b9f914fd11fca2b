#include "common/platformer/box_grid.hpp"

#include <algorithm>
#include <numeric>

namespace stackrun::platformer {
namespace {

constexpr int grid_cell_px = 128;

int cell_of(int px, int cells) { return std::min(std::max(px, 0) / grid_cell_px, cells - 1); }

}  // namespace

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
  if (!boxes.empty()) touched_ = boxes.front();
  for (const Box& box : boxes) {
    touched_ = hull(touched_, box.grown(1));
    columns_ = std::max(columns_, box.right() / grid_cell_px + 2);
    rows_ = std::max(rows_, box.bottom() / grid_cell_px + 2);
  }
  starts_.resize(columns_ * rows_ + 1);
  for (const Box& box : boxes) for_each_cell(box, [&](int cell) { ++starts_[cell]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  indices_.resize(starts_.back());
  for (auto index = static_cast<int>(boxes.size()) - 1; index >= 0; --index) {
    for_each_cell(boxes[index], [&](int cell) { indices_[--starts_[cell]] = index; });
  }
}

std::span<const std::uint16_t> BoxGrid::listed_at(Point corner) const {
  const int cell = cell_of(corner.y, rows_) * columns_ + cell_of(corner.x, columns_);
  return {indices_.data() + starts_[cell], indices_.data() + starts_[cell + 1]};
}

}  // namespace stackrun::platformer
