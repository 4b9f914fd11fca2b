#include "client/platform/keys.hpp"

#include <algorithm>
#include <span>

#include "client/platform/utf8.hpp"

namespace stackrun::platform {

std::optional<std::string_view> find_key(std::string_view name) {
  using Names = std::span<const std::string_view>;
  const std::string wanted = to_upper(name);
  for (const Names names : {Names(keyboard_keys), Names(pad_buttons), Names(pad_axis_ends)}) {
    const auto found = std::ranges::find(names, wanted, to_upper);
    if (found != names.end()) return *found;
  }
  return std::nullopt;
}

bool is_pad_key(std::string_view name) {
  return std::ranges::count(pad_buttons, name) + std::ranges::count(pad_axis_ends, name) > 0;
}

}  // namespace stackrun::platform
