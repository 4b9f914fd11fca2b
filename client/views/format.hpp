// Times, counts and places as players read them.
#pragma once

#include <string>

#include "common/modes/referee.hpp"

namespace stackrun::views {

/// Shown in place of a missing value.
inline constexpr std::string_view no_value = "–";

/// Such as "1:02.35".
std::string format_time(std::int64_t ticks);
/// Such as "1:03", rounded up, for time that is running out.
std::string format_seconds(int ticks);
/// Such as "12,400".
std::string format_count(std::int64_t count);
/// Such as "2nd", or a dash for 0.
std::string format_place(int place);
/// A standing's score in its mode's metric, or a dash if it has none.
std::string format_score(modes::Metric metric, const modes::Standing& standing);

}  // namespace stackrun::views
