// A labelled value, for the HUD and the results screen.
#pragma once

#include <string>
#include <vector>

#include "client/views/format.hpp"

namespace stackrun::views {

struct Statistic {
  std::string label;
  std::string value;
};

}  // namespace stackrun::views
