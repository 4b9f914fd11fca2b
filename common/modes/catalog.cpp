#include "common/modes/catalog.hpp"

#include <algorithm>
#include <array>

namespace stackrun::modes {

std::span<const Mode* const> all_modes() {
  static constexpr std::array table = {&marathon, &sprint, &ultra, &dig,        &practice,  &versus,
                                       &royale,   &race,   &arena, &playground, &climb_mode};
  return table;
}

const Mode* find_mode(std::string_view name) {
  const auto found = std::ranges::find(all_modes(), name, &Mode::name);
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
