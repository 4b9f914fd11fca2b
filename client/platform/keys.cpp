#include "client/platform/keys.hpp"

#include <algorithm>
#include <cctype>
#include <span>

namespace stackrun::platform {
namespace {

std::optional<std::string_view> find_in(std::span<const std::string_view> names, std::string_view wanted) {
  const auto same = [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); };
  for (const std::string_view name : names) {
    if (std::ranges::equal(name, wanted, same)) return name;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string_view> find_key(std::string_view name) {
  if (const auto key = find_in(keyboard_keys, name)) return key;
  if (const auto button = find_in(pad_buttons, name)) return button;
  return find_in(pad_axis_ends, name);
}

bool is_pad_key(std::string_view name) { return find_in(pad_buttons, name) || find_in(pad_axis_ends, name); }

}  // namespace stackrun::platform
