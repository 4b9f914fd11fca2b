// A match's figures as text, for the read-outs and the results screen.
#pragma once

#include <string>
#include <vector>

#include "common/modes/referee.hpp"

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

/// Such as "1:02.35".
std::string format_time(std::int64_t ticks);
/// Such as "1:03", rounded up, for time that is running out.
std::string format_seconds(int ticks);
/// Such as "12,400".
std::string format_count(std::int64_t count);
/// Such as "2nd".
std::string format_place(int place);
/// A standing's score in its mode's metric, or a dash if it has none.
std::string format_score(modes::Metric metric, const modes::Standing& standing);

}  // namespace stackrun::views
