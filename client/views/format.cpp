#include "client/views/format.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

namespace stackrun::views {

std::string format_time(std::int64_t ticks) {
  const std::int64_t whole = std::max<std::int64_t>(ticks, 0);
  const std::int64_t seconds = whole / ticks_per_second;
  const std::int64_t hundredths = (whole % ticks_per_second * 100 + ticks_per_second / 2) / ticks_per_second;
  return fmt::format("{}:{:02}.{:02}", seconds / 60, seconds % 60, hundredths);
}

std::string format_seconds(int ticks) {
  const int seconds = ticks > 0 ? (ticks - 1) / ticks_per_second + 1 : 0;
  return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

std::string format_count(std::int64_t count) {
  std::string digits = std::to_string(count);
  for (auto at = std::ssize(digits) - 3; at > (count < 0 ? 1 : 0); at -= 3) digits.insert(at, ",");
  return digits;
}

std::string format_place(int place) {
  if (place == 0) return std::string(no_value);
  constexpr std::array<std::string_view, 4> endings{"th", "st", "nd", "rd"};
  const int last = place % 10;
  return fmt::format("{}{}", place, endings[place % 100 / 10 != 1 && last > 0 && last <= 3 ? last : 0]);
}

std::string format_score(modes::Metric metric, const modes::Standing& standing) {
  if (!standing.score) return std::string(no_value);
  return metric == modes::Metric::time_ticks ? format_time(*standing.score) : format_count(*standing.score);
}

}  // namespace stackrun::views
