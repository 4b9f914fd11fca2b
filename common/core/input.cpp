#include "common/core/input.hpp"

#include <algorithm>
#include <array>

namespace stackrun {
namespace {

constexpr std::array<std::string_view, static_cast<int>(Key::last) + 1> key_names = {
    "left", "right", "up",   "down",  "soft_drop", "jump", "dash",        "hard_drop", "cw",
    "ccw",  "half",  "hold", "retry", "undo",      "grab", "release_all", "pointer",   "aim"};

}  // namespace

std::string_view key_name(Key key) { return key_names[static_cast<int>(key)]; }

std::optional<Key> key_named(std::string_view name) {
  const auto found = std::ranges::find(key_names, name);
  if (found == key_names.end()) return std::nullopt;
  return static_cast<Key>(found - key_names.begin());
}

}  // namespace stackrun
