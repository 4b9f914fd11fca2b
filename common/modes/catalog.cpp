#include "common/modes/catalog.hpp"

#include <algorithm>
#include <array>

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/trim.hpp>

namespace stackrun::modes {

std::span<const Mode* const> all_modes() {
  static constexpr std::array table = {&marathon, &sprint, &ultra, &dig,        &practice,  &versus,
                                       &royale,   &race,   &arena, &playground, &climb_mode};
  return table;
}

const Mode* find_mode(std::string_view name) {
  const std::string typed = boost::algorithm::trim_copy(std::string(name), std::locale::classic());
  const auto found = std::ranges::find_if(all_modes(), [&](const Mode* mode) {
    return boost::algorithm::iequals(mode->name, typed, std::locale::classic());
  });
  return found == all_modes().end() ? nullptr : *found;
}

std::string unknown_mode_message(std::string_view name) {
  std::string message = "There is no mode \"" + std::string(name) + "\". The modes are";
  for (const Mode* mode : all_modes()) {
    message += " " + std::string(mode->name) + (mode == all_modes().back() ? "." : ",");
  }
  return message;
}

}  // namespace stackrun::modes
