// What fails a seed of the soak test.
#pragma once

#include <stdexcept>

namespace stackrun::sim {

struct InvariantViolation : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace stackrun::sim
