// The exception with which the loader refuses a map.
#pragma once

#include <stdexcept>

namespace stackrun::levels {

/// `what()` reads "FILE: PLACE: CAUSE", without the place when the cause is the whole file.
class MapError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace stackrun::levels
