// A match's figures as text, for the read-outs and the results screen.
#pragma once

#include <string>
#include <vector>

#include "client/views/format.hpp"

namespace stackrun::views {

struct Statistic {
  std::string label;
  std::string value;
};

/// `world` is the seat's own: number `setup.mode->world_of(seat)`. Every seat gets the same labels.
std::vector<Statistic> seat_statistics(const modes::Setup& setup, const modes::World& world, int seat);

/// The one figure worth a graph in this mode. Sample it as the match runs.
float graph_value(const modes::Setup& setup, const modes::World& world, int seat);
std::string_view graph_label(const modes::Mode& mode);

}  // namespace stackrun::views
