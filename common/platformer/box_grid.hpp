// A spatial index: finds the boxes near a place without testing the rest.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/platformer/body.hpp"

namespace stackrun::platformer {

class BoxGrid {
 public:
  BoxGrid() : BoxGrid(std::span<const Box>()) {}
  explicit BoxGrid(std::span<const Box> boxes);

  /// The indices, in rising order, of at least every box that `area` overlaps or touches. The area may be
  /// up to `max_body_px` on each side.
  std::span<const std::uint16_t> around(const Box& area) const {
    return touched_.overlaps(area) ? listed_at({area.x, area.y}) : std::span<const std::uint16_t>();
  }

 private:
  std::span<const std::uint16_t> listed_at(Point corner) const;

  template <class Visit>
  void for_each_cell(const Box& box, Visit visit) const;

  Box touched_;  ///< Holds every box, with a pixel to spare.
  int columns_ = 1;
  int rows_ = 1;
  std::vector<std::uint32_t> starts_;  ///< Where each cell's indices begin, and then where the last end.
  std::vector<std::uint16_t> indices_;
};

}  // namespace stackrun::platformer
