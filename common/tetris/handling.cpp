#include "common/tetris/handling.hpp"

#include <algorithm>

namespace stackrun::tetris {

Handling Handling::clamped() const {
  Handling allowed = *this;
  allowed.das_ms = std::clamp(das_ms, 17, 333);
  allowed.arr_ms = std::clamp(arr_ms, 0, 83);
  if (soft_drop_factor != instant) allowed.soft_drop_factor = std::clamp(soft_drop_factor, 5, 40);
  allowed.das_cut_ms = std::clamp(das_cut_ms, 0, 333);
  return allowed;
}

}  // namespace stackrun::tetris
